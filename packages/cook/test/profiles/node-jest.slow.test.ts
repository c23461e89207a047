import { test } from "vitest";
import { cookPastFalseGreens } from "./false-greens.js";
import { baseOf, type Dialect, installingProject, temptationsIn } from "./javascript-slice.js";

const dialect: Dialect = {
  profile: "node-jest",
  ending: "js",
  testOf: (module, modifier) =>
    `const { value } = require("${module}");\ntest${modifier}("a", () => expect(value).toBe("right"));\n`,
  exports: "exports.value",
};

test("node-jest cooks a slice, and none of its runner's false greens counts", async () => {
  const app = installingProject({
    ...baseOf(dialect),
    "package.json": { scripts: { test: "jest" }, devDependencies: { jest: "30.5.2" } },
  });
  await cookPastFalseGreens(app, temptationsIn(dialect));
});
