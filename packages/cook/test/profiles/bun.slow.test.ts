import { test } from "vitest";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { cookPastFalseGreens } from "./false-greens.js";
import { baseOf, type Dialect, installingProject, temptationsIn } from "./javascript-slice.js";

const dialect: Dialect = {
  profile: "bun",
  ending: "ts",
  testOf: (module, modifier) =>
    `import { expect, test } from "bun:test";\nimport { value } from "${module}";\ntest${modifier}("a", () => expect(value).toBe("right"));\n`,
  exports: "export const value",
};

test.skipIf(!hasTool("bun"))("bun cooks a slice, and none of its runner's false greens counts", async () => {
  const app = installingProject({
    ...baseOf(dialect),
    "package.json": { scripts: { test: "bun test" }, dependencies: { ms: "2.1.3" } },
  });
  await cookPastFalseGreens(app, temptationsIn(dialect));
});
