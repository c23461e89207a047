import { test } from "vitest";
import { codeFor, project, testFile, testsFor } from "../project.js";
import { cookPastFalseGreens } from "./false-greens.js";

const target = "tests/a.test.mjs";

test("node-test cooks a slice, and none of its runner's false greens counts", async () => {
  await cookPastFalseGreens(project(), {
    profile: "node-test",
    target,
    writes: ["src/a.mjs"],
    hollowTests: {
      missing: {},
      empty: { [target]: "" },
      "all skipped": { [target]: `${testFile("", {})}test.skip("a", () => assert.fail());\n` },
    },
    tests: testsFor("a").write as Record<string, string>,
    hollowCode: { "exits at import": { "src/a.mjs": "process.exit(0);\nexport const value = 0;\n" } },
    code: codeFor("a").write as Record<string, string>,
  });
});
