import { execFileSync } from "node:child_process";
import path from "node:path";
import { planOf, sliceOf } from "../testing/random-plans.js";
import { BASE_FILES, codeFor, scriptFor, testsFor } from "../testing/scripted-edits.js";
import { BIN, inRepository, seconds } from "./bench-repository.js";
import type { Row } from "./row.js";

const SLICES = 16;
const JOBS = 8;
const STEP_SECONDS = 8;

/**
 * A whole run, with real git and tests and agents that only sleep, against `make` over the same sleeps. Most of the
 * overhead is starting processes, so a Node that was built without its start-up snapshot makes this figure worse.
 */
export async function cookRows(): Promise<Row[]> {
  const slices = Array.from({ length: SLICES }, (_, index) => sliceOf(`s${index}`));
  const slow = { sleep_ms: STEP_SECONDS * 1000 };
  const turns = Object.fromEntries(
    slices.map(({ id }) => [
      id,
      { "test-writer": [{ ...testsFor(id), ...slow }], "code-writer": [{ ...codeFor(id), ...slow }] },
    ]),
  );
  const rules = slices.map(
    ({ id }) => `${id}-tests:\n\tsleep ${STEP_SECONDS}\n${id}: ${id}-tests\n\tsleep ${STEP_SECONDS}\n`,
  );
  const files = {
    ...BASE_FILES,
    "plan.yaml": JSON.stringify(planOf(slices)),
    "script.json": scriptFor(slices, turns),
    Makefile: `all: ${slices.map(({ id }) => id).join(" ")}\n${rules.join("")}`,
  };
  return inRepository(files, async (cwd, env) => {
    const cook = [
      BIN,
      "cook",
      "--yes",
      "--jobs",
      String(JOBS),
      "--review",
      "off",
      "--agent",
      `script:${path.join(cwd, "script.json")}`,
    ];
    const make = await seconds(() => execFileSync("make", [`-j${JOBS}`], { cwd, env }));
    const ours = await seconds(() => execFileSync(process.execPath, cook, { cwd, env, stdio: "pipe" }));
    return [
      {
        measure: `${SLICES} slices, ${JOBS} jobs, ${STEP_SECONDS} s agent steps, real git and tests`,
        figure: `${ours.toFixed(1)} s, ${(ours / make).toFixed(2)}×`,
        baseline: `make -j${JOBS}: ${make.toFixed(1)} s`,
        target: "≤ 1.3×",
        met: ours / make <= 1.3,
      },
    ];
  });
}
