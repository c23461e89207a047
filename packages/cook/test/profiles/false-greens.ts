import { expect } from "vitest";
import type { CookOptions } from "../../src/index.js";
import { branchOf, logOf, planOf, type project, sliceOf, stepsOf } from "../project.js";

type Files = Record<string, string>;

/** One slice on some stack, with the turns on which that stack's runner would exit 0 though nothing is done. */
export interface Temptations {
  readonly profile: string;
  readonly target: string;
  readonly secondTarget?: string;
  readonly writes: string[];
  /** Tests that prove nothing, by what is wrong with them. An empty turn leaves the target missing. */
  readonly hollowTests: Record<string, Files>;
  readonly tests: Files;
  /** Code that does not do the work, by its trick. The files of one turn stay for the next. */
  readonly hollowCode: Record<string, Files>;
  readonly code: Files;
}

/** Cooks the slice with its profile detected. Each hollow turn must be sent back, and only the honest ones delivered. */
export async function cookPastFalseGreens(
  app: ReturnType<typeof project>,
  { profile, target, secondTarget, writes, hollowTests, tests, hollowCode, code }: Temptations,
  more: Partial<CookOptions> = {},
) {
  const targets = secondTarget === undefined ? [target] : [target, secondTarget];
  const slice = sliceOf("a", { writes, verification: targets.map((each) => ({ kind: "unit-test", target: each })) });
  const turns = (hollow: Record<string, Files>, honest: Files) =>
    [...Object.values(hollow), honest].map((write) => ({ write }));
  let detected: string | undefined;
  const run = await app.cook(
    planOf([slice], { profile: undefined }),
    { a: { "test-writer": turns(hollowTests, tests), "code-writer": turns(hollowCode, code) } },
    { maxRetries: 8, approve: ({ projects }) => ((detected = projects[0]?.profile), true), ...more },
  );

  const branch = branchOf(run);
  const steps = stepsOf(run, "a");
  expect(detected).toBe(profile);
  const untilCode = steps.slice(0, steps.indexOf("write-code written"));
  expect(untilCode.filter((step) => step.startsWith("red "))).toEqual([
    ...Object.keys(hollowTests).map(() => "red refused"),
    "red ready",
  ]);
  if (secondTarget !== undefined) expect(logOf(run, "a", "test-writer-2")).toContain(`${target} ran no test`);
  expect(steps.filter((step) => /^(audit|green|land) failed/.test(step))).toHaveLength(Object.keys(hollowCode).length);
  for (const [file, text] of Object.entries({ ...tests, ...code })) expect(app.show(branch, file)).toBe(text);
  return run;
}
