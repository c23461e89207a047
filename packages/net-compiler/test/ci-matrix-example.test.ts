import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const cwd = new URL("../../../examples/ci-matrix/", import.meta.url);
const run = (...args: string[]) =>
  spawnSync(process.execPath, ["--conditions=@brunchkit/source", "--import=tsx", "ci-matrix.mjs", ...args], {
    cwd,
    encoding: "utf8",
  });

test("the example prints the waves that its README shows", () => {
  const { stdout, stderr } = run("plan.yaml", "2");
  expect(stdout, stderr).toBe('[["slug","wrap"],["count","link"]]\n');
  expect(readFileSync(new URL("README.md", cwd), "utf8")).toContain(stdout);
});

test("the example refuses a file that is not a plan", () => {
  expect(run("README.md")).toMatchObject({ status: 2, stdout: "" });
});
