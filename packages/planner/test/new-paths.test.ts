import { expect, test } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { newPaths } from "../src/new-paths.js";

test("a path is new unless it is a file, or a folder that holds one", () => {
  const plan = planOf([
    sliceOf("a", { writes: ["src/app.ts", "src/routes", "src/route", "src/App.ts"] }),
    sliceOf("b", { writes: ["src", "src/route", "lib/app.ts"] }),
  ]);
  expect(newPaths(plan, ["src/app.ts", "src/routes/deep/a.ts"])).toEqual(["src/route", "src/App.ts", "lib/app.ts"]);
});
