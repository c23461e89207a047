import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import type { Subject } from "../src/breakdown.js";
import type { Checked } from "../src/checks/test-runs.js";
import type { Verifier, VerifierOptions } from "../src/index.js";
import { isRunning, manifest, sh, suiteCheck, testFile, testProject } from "./project.js";

const FILE = "test/a.test.js";
type Check = (verifier: Verifier, subject: Subject) => Checked<unknown>;
const tests: Check = (verifier, subject) => verifier.runFiles({ ...subject, files: [FILE] });
const gates: Check = (verifier, subject) => verifier.checkGates(subject);
const gate = (script: string) => ({ gates: [{ name: "lint", run: sh(script) }] });

/** The error from checking a commit that adds the file `changed`. */
function errorOf(check: Check, options: Partial<VerifierOptions>, files = {}) {
  const project = testProject({ [FILE]: testFile({ passes: "" }), ...files });
  const subject = { commit: project.change({ changed: "" }), reference: project.base };
  return project.verify(options, (verifier) => Effect.flip(check(verifier, subject)));
}

test("a missing runner, a failed install, a missing gate and a dead service are infra, and never red", async () => {
  // Side by side, as each sits out the pauses between its tries.
  const errors = await Promise.all([
    errorOf(tests, {}, { "package.json": manifest({ scripts: { test: "tsx --test" } }) }),
    errorOf(tests, { setup: sh("echo registry is down; exit 1") }),
    errorOf(gates, gate("./no-such-linter")),
    errorOf(tests, { services: { up: sh("echo no database; exit 1") } }),
  ]);
  expect(errors).toMatchObject(
    [/Cannot run .*tsx/, /\nregistry is down/, /"lint" could not be run/, /\nno database/].map((words) => ({
      _tag: "InfraError",
      message: expect.stringMatching(words),
    })),
  );
});

test.each(["setup", "build"])(
  "a %s that works on the tip and fails on the change is the writer's fault",
  async (purpose) => {
    expect(
      await errorOf(tests, { [purpose]: sh("if [ -e changed ]; then echo it broke; exit 1; fi; touch made") }),
    ).toMatchObject({
      _tag: "Breakdown",
      purpose,
      message: expect.stringContaining("\nit broke"),
    });
  },
);

test("a set-up that fails once is nobody's fault", async () => {
  const project = testProject({ [FILE]: testFile({ passes: "" }) });
  const subject = { commit: project.change({ changed: "" }), reference: project.base };
  const setup = sh('[ -e "$NOTES/tried" ] || { touch "$NOTES/tried"; exit 1; }');
  expect(await project.verify({ setup }, (verifier) => tests(verifier, subject))).toMatchObject({
    tests: [{ status: "passed" }],
  });
});

const timeoutsMs = { setup: 120_000, tests: 2500 };
const HANGS = testFile({
  hangs:
    "fs.writeFileSync(`${process.env.NOTES}/pid`, `${process.pid}\\n`); for (;;) await new Promise((go) => setTimeout(go, 1000));",
});

test("a hang is ended, and is the writer's fault only when it is in the change", async () => {
  const inChange = testProject({});
  const subject = { commit: inChange.change({ [FILE]: HANGS }), reference: inChange.base };
  const suite: Check = (verifier, { commit, reference }) => verifier.checkSuite(suiteCheck(commit, reference));
  const errors = await Promise.all([
    inChange.verify({ timeoutsMs }, (verifier) => Effect.flip(tests(verifier, subject))),
    errorOf(suite, { timeoutsMs }, { [FILE]: HANGS }),
    errorOf(gates, { timeoutsMs, ...gate("[ -e changed ] || sleep 300; exit 1") }),
  ]);
  expect(errors).toMatchObject([
    { _tag: "Breakdown", hung: true, purpose: "tests" },
    { _tag: "InfraError" },
    { _tag: "InfraError" },
  ]);
  await expect.poll(() => inChange.notes("pid").filter(isRunning), { timeout: 60_000 }).toEqual([]);
});

test("a gate that is killed after printing only old diagnostics is not excused", async () => {
  const script = "echo package.json:1: old; if [ -e changed ]; then kill -KILL $$; fi; exit 1";
  expect(await errorOf(gates, gate(script))).toMatchObject({ _tag: "Breakdown", purpose: "gate" });
});
