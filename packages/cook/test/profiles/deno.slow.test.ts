import { test } from "vitest";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { cookPastFalseGreens } from "./false-greens.js";
import { baseOf, type Dialect, installingProject, temptationsIn } from "./javascript-slice.js";

const dialect: Dialect = {
  profile: "deno",
  ending: "ts",
  testOf: (module, modifier) =>
    `import assert from "node:assert/strict";\nimport "ms";\nimport { value } from "${module}";\n` +
    `const { test } = Deno;\ntest${modifier.replace("skip", "ignore")}("a", () => assert.equal(value, "right"));\n`,
  exports: "export const value",
};

test.skipIf(!hasTool("deno"))("deno cooks a slice, and none of its runner's false greens counts", async () => {
  const app = installingProject({
    ...baseOf(dialect),
    "deno.json": {
      tasks: { test: "deno test", lint: "deno lint --rules-exclude=no-process-global" },
      imports: { ms: "npm:ms@2.1.3" },
    },
  });
  await cookPastFalseGreens(app, temptationsIn(dialect));
});
