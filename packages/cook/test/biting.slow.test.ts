import { expect, test } from "vitest";
import {
  branchOf,
  epicOf,
  logOf,
  outcomes,
  planOf,
  project,
  reportOf,
  sliceOf,
  stepsOf,
  tasksOf,
  testFile,
} from "./project.js";

const one = planOf([sliceOf("a")]);
const options = { review: "off", maxRetries: 1 } as const;
const FEE = "export function fee(days) {\n  if (days > 30) return 500;\n  return 5 + days * 10;\n}\n";
const feeTests = (tests: Record<string, string>) => testFile('import { fee } from "../src/a.mjs";', tests);
const writesTests = (tests: Record<string, string>) => ({ write: { "tests/a.test.mjs": feeTests(tests) } });
const writesCode = (text: string) => ({ write: { "src/a.mjs": text } });
const STRONG = { fees: "assert.deepEqual([1, 7, 30, 31].map(fee), [15, 75, 305, 500])" };

test("an empty test beside a stub halts as weak-tests, and lands only if the user accepts it", async () => {
  const app = project();
  const stub = 'export const fee = () => { throw new Error("not implemented"); };\n';
  const turns = { a: { "test-writer": [writesTests({ fee: "" })], "code-writer": [writesCode(stub)] } };
  expect(outcomes(await app.cook(one, turns, options)).a).toBe("halted: weak-tests");

  await app.answer("a", { accept: true });
  const run = await app.resume();
  branchOf(run);
  expect(tasksOf(run, "a")).toEqual(["code-writer-1", "test-writer-1", "test-writer-2"]);
  expect(reportOf(run)).toContain("Its tests killed no mutant, and the user accepted that: `a`.");
});

test("tests that kill too few go back once, with no retry to spend, and then land with their survivors", async () => {
  const weak = writesTests({ fee: 'assert.equal(typeof fee(3), "number")' });
  const turns = { a: { "test-writer": [weak], "code-writer": [writesCode(FEE)] } };
  const run = await project().cook(one, turns, { ...options, maxRetries: 0 });
  branchOf(run);
  expect(stepsOf(run, "a").filter((step) => step.startsWith("mutate"))).toEqual(["mutate too-few", "mutate passed"]);
  expect(tasksOf(run, "a")).toEqual(["code-writer-1", "test-writer-1", "test-writer-2"]);
  expect(logOf(run, "a", "test-writer-2")).toContain("- src/a.mjs:3: ");
  expect(reportOf(run)).toMatch(/## Faults that the tests would let through\n\n- `a`: `src\/a\.mjs:2` /);
});

test("held-back cases are in neither the code writer's folder nor its history until one fails", async () => {
  const app = project();
  const agent = app.program(`
    if (task.role === "test-writer")
      write({
        [task.targets[0]]: ${JSON.stringify(feeTests({ "a week": "assert.equal(fee(7), 75)" }))},
        [task.heldBack[0]]: ${JSON.stringify(feeTests({ "731207": STRONG.fees }))},
      });
    if (task.role === "code-writer") {
      sh("cat tests/*; git log -p");
      write({ "src/a.mjs": ["export const fee = () => 0;", "export const fee = () => 75;", ${JSON.stringify(FEE)}][task.attempt - 1] });
    }`);
  const run = await app.start(one, { agent, review: "off" });
  expect(app.git("show", `${branchOf(run)}:tests/a-more.test.mjs`)).toContain("731207");
  const logs = [1, 2, 3].map((attempt) => logOf(run, "a", `code-writer-${attempt}`));
  expect(logs.map((log) => log.includes('test("a week"'))).toEqual([true, true, true]);
  expect(logs.map((log) => /731207|a-more/.test(log))).toEqual([false, false, true]);
  expect(reportOf(run)).toContain("full: a held-back case failed");
});

test("an epic's test that only loads its code goes back, and one that kills a mutant of it does not", async () => {
  const target = "tests/whole.test.mjs";
  const epics = [epicOf("e", { verification: [{ kind: "integration-test", target }] })];
  const whole = (body: string) => ({
    write: { [target]: testFile('import { value } from "../src/a.mjs";', { whole: body }) },
  });
  const turns = { e: { "test-writer": [whole("assert.ok(value)"), whole('assert.equal(value, "a")')] } };
  const run = await project().cook(planOf([sliceOf("a")], { epics }), turns, options);
  branchOf(run);
  expect(stepsOf(run, "e").filter((step) => step.startsWith("mutate"))).toEqual(["mutate weak", "mutate passed"]);
  expect(reportOf(run)).not.toContain("Red only because");
});

test("a criterion has only its own tests, and loses one that a later slice drops", async () => {
  const criterion = (id: string, more = {}) => ({ id, content: `Criterion | ${id}`, verifies: ["R1"], ...more });
  const spec = {
    requirements: [{ id: "R1", content: "Late fees." }],
    criteria: [criterion("AC1"), criterion("AC2"), criterion("AC3"), criterion("AC4", { manual: true })],
    constraints: [],
  };
  const slices = [sliceOf("a", { derived_from: ["R1"] }), sliceOf("b", { depends_on: ["a"] })];
  const covers = { AC1: ["fees"], AC2: ["no such test"], AC3: ["dropped"] };
  const run = await project().cook(
    planOf(slices, { schema_version: 2, spec }),
    {
      a: {
        "test-writer": [{ ...writesTests({ ...STRONG, dropped: "" }), result: { covers } }],
        "code-writer": [writesCode(FEE)],
      },
      b: {
        "test-writer": [
          {
            write: {
              ...writesTests(STRONG).write,
              "tests/b.test.mjs": testFile('import { value } from "../src/b.mjs";', { b: 'assert.equal(value, "b")' }),
            },
            result: { amends: [{ path: "tests/a.test.mjs", reason: "It no longer holds." }] },
          },
        ],
      },
    },
    options,
  );
  branchOf(run);
  expect(run.criteria.map(({ status }) => status)).toEqual(["verified", "unverified", "unverified", "manual"]);
  expect(run.criteria[0]?.evidence).toEqual([{ kind: "test", file: "tests/a.test.mjs", name: "fees" }]);
  expect(reportOf(run)).toContain("| AC1: Criterion \\| AC1 | verified | `tests/a.test.mjs` › fees |");
  expect(reportOf(run)).toContain("| AC4: Criterion \\| AC4 | **check by hand** | – |");
});
