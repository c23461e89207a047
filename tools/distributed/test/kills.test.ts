import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PLAN, TURNS } from "../../faults/six-slices.js";
import { scratchFolder } from "../../testing/scratch-folder.js";
import { codeFor, scriptFor, type Turns } from "../../testing/scripted-edits.js";
import { type Started, until } from "../started.js";
import { startTemporal } from "../temporal-server.js";
import { cluster, outcomeOf, sharedServer } from "./cluster.js";

const address = sharedServer();

/** The same edits, with some code writers slow enough to be caught at work. */
function slowly({ folder }: { folder: string }, ms: Record<string, number>) {
  const slow: Turns = Object.fromEntries(
    Object.entries(ms).map(([id, sleep_ms]) => [
      id,
      { "code-writer": [{ ...(TURNS[id]?.["code-writer"]?.[0] ?? codeFor(id)), sleep_ms }] },
    ]),
  );
  writeFileSync(path.join(folder, "script.json"), scriptFor(PLAN.slices, { ...TURNS, ...slow }));
}

const atWorkOn = (workers: Started[], step: string) =>
  workers.find(({ printed }) => printed.stderr.includes(` ${step}: begun`));

const attemptsOf = (run: { slices: { id: string; attempts: number }[] }) =>
  run.slices.map(({ id, attempts }) => [id, attempts]);

test("a run on two workers, with one killed mid-step and the coordinator killed too, gives the tree of a local run", async () => {
  const here = cluster(address());
  const there = cluster(address());
  const local = await outcomeOf(here.brunch(here.cook));
  expect(local).toMatchObject({ exit: 0, status: "completed" });

  slowly(there, { a: 5000, d: 5000 });
  const before = there.checkout();
  const workers = [await there.worker("one", "--jobs", "2"), await there.worker("two", "--jobs", "2")];
  const coordinator = there.brunch(there.cookRemotely);
  const doomed = await until(() => atWorkOn(workers, "a write-code"), coordinator);
  await doomed.kill("SIGKILL");
  expect(doomed.printed.stderr).not.toContain(" a write-code: handed in");

  const survivor = await until(() => atWorkOn(workers, "d write-code"), coordinator);
  await coordinator.kill("SIGKILL");
  expect(there.events().filter((e) => e.type === "step-ended" && e.unit === "d" && e.step === "write-code")).toEqual(
    [],
  );
  const run = await outcomeOf(there.brunch(["resume"]));

  expect(run).toMatchObject({ exit: 0, status: "completed" });
  expect(there.git("rev-parse", `${run.branch}^{tree}`)).toBe(here.git("rev-parse", `${local.branch}^{tree}`));
  expect(attemptsOf(run)).toEqual(attemptsOf(local));
  expect(run.warnings).toContain(
    "a: its write-code step is sent again, and spends no retry, as its worker fell silent.",
  );
  // The step that was under way when the coordinator died is joined again, and not paid for twice.
  expect(survivor.printed.stderr.match(/ d write-code: begun/g)).toHaveLength(1);
  expect(there.git("ls-remote", there.remote, "refs/brunch/*")).toBe("");
  expect(there.checkout()).toEqual(before);
  expect(await survivor.kill("SIGINT")).toBe(130);
}, 600_000);

test("a worker that freezes loses its step to another, and changes nothing when it wakes", async () => {
  const app = cluster(address());
  slowly(app, { a: 3000 });
  const workers = [await app.worker("one"), await app.worker("two")];
  const coordinator = app.brunch([...app.cookRemotely, "--jobs", "1"]);
  const frozen = await until(() => atWorkOn(workers, "a write-code"), coordinator);
  frozen.child.kill("SIGSTOP");
  const ends = () => app.events().filter((e) => e.type === "step-ended" && e.unit === "a" && e.step === "write-code");
  await until(() => ends().length > 0, coordinator);
  frozen.child.kill("SIGCONT");
  await until(() => / a write-code: (given up|handed in|refused)/.test(frozen.printed.stderr), frozen);
  const run = await outcomeOf(coordinator);

  expect(run).toMatchObject({ exit: 0, status: "completed" });
  expect(ends().map(({ result }) => result.worker.endsWith(`:${frozen.child.pid}`))).toEqual([false]);
}, 600_000);

test("Ctrl-C cancels the steps on the workers, which stay up", async () => {
  const app = cluster(address());
  slowly(app, { a: 600_000 });
  const worker = await app.worker("one");
  const coordinator = app.brunch(app.cookRemotely);
  await until(() => atWorkOn([worker], "a write-code"), coordinator);
  coordinator.child.kill("SIGINT");

  expect(await outcomeOf(coordinator)).toMatchObject({ exit: 130, status: "interrupted" });
  await until(() => worker.printed.stderr.includes(" a write-code: given up"), worker);
  expect(worker.child.exitCode).toBeNull();
});

test("with the server gone, Ctrl-C ends a worker and a run in good order, and the run goes on without them", async () => {
  const server = await startTemporal(scratchFolder());
  onTestFinished(() => server.stop().then(() => undefined));
  const app = cluster(server.address);
  slowly(app, { a: 600_000 });
  const worker = await app.worker("one");
  const coordinator = app.brunch(app.cookRemotely);
  await until(() => atWorkOn([worker], "a write-code"), coordinator);
  await server.stop();
  await until(() => app.events().some(({ message }) => message?.startsWith("No Temporal server answers")), coordinator);

  expect(await Promise.all([worker, coordinator].map(({ kill }) => kill("SIGINT")))).toEqual([130, 130]);
  expect(await outcomeOf(coordinator)).toMatchObject({ status: "interrupted" });
  slowly(app, {});
  expect(await outcomeOf(app.brunch(["resume", "--no-temporal"]))).toMatchObject({ exit: 0, status: "completed" });
}, 600_000);
