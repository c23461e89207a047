import { test } from "vitest";
import { cookPastFalseGreens } from "./false-greens.js";
import { baseOf, type Dialect, installingProject, temptationsIn } from "./javascript-slice.js";

const dialect: Dialect = {
  profile: "node-vitest",
  ending: "ts",
  testOf: (module, modifier) =>
    `import { expect, test } from "vitest";\nimport { value } from "${module}";\ntest${modifier}("a", () => expect(value).toBe("right"));\n`,
  exports: "export const value",
};

test("node-vitest cooks a slice, and none of its runner's false greens counts", async () => {
  const app = installingProject({
    ...baseOf(dialect),
    "package.json": { type: "module", scripts: { test: "vitest" }, devDependencies: { vitest: "4.1.12" } },
  });
  await cookPastFalseGreens(app, temptationsIn(dialect));
});
