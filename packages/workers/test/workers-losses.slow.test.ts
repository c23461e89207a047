import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { refsOf } from "../src/worker/reclaim.js";
import { cluster, keptFiles, ONE, refusePushes, stalling } from "./cluster.js";
import { branchOf, outcomes } from "../../cook/test/project.js";

test("a worker that is stopped hands its draft in without waiting for a run that does not answer", async () => {
  const { app, post, worker, remotely } = cluster({}, 24 * 3_600_000);
  const { options, begun } = stalling(app);
  const stop = new AbortController();
  const { end } = await worker();
  const running = app.start(ONE, { ...remotely, ...options, signal: stop.signal });
  await begun();
  Object.assign(post.transport, { tell: () => new Promise(() => undefined) });
  await end();
  stop.abort();

  expect(keptFiles(app, (await running).runId)).toContain("src/draft.mjs");
});

test("a remote that is away for a while costs no step and halts no unit", async () => {
  const { app, post, worker, remotely } = cluster();
  const { options, begun, release } = stalling(app);
  await worker();
  const running = app.start(ONE, { ...remotely, ...options });
  await begun();
  // It turns away the next five receipts, and the next five orders.
  const count = path.join(app.outside, "count");
  const isNew = `[ "$3" != ${"0".repeat(40)} ]`;
  refusePushes(
    remotely.remote,
    `${isNew} && f="${count}-$(echo "$1" | cut -d/ -f5)" && echo >> "$f" && [ "$(wc -l < "$f")" -le 5 ]`,
  );
  release();
  const run = await running;

  expect(app.files(branchOf(run))).toContain("src/draft.mjs");
  expect([...post.jobs.values()].filter(({ reply }) => reply?.status !== "ended")).toEqual([]);
  for (const kind of ["orders", "receipts"]) expect(readFileSync(`${count}-${kind}`).length).toBeGreaterThan(5);
});

test("work that the remote never takes stays in the worker's clone, and is paid for only so often", async () => {
  const { app, worker, remotely } = cluster({}, 2000);
  refusePushes(remotely.remote, 'git cat-file -e "$3^:tests/a.test.mjs"');
  const { git } = await worker();
  const run = await app.cook(ONE, {}, remotely);

  expect(outcomes(run)).toMatchObject({ a: "halted: infra" });
  const [ref] = /refs\/brunch\/\S+\/@kept\/\w+/.exec(run.slices[0]?.happened ?? "") ?? [];
  expect(git("ls-tree", "-r", "--name-only", ref!)).toContain("tests/a.test.mjs");
});

test("a worker keeps and names what every dead worker of its clone had not handed in, and drops their other refs", async () => {
  const { app, clone, worker } = cluster();
  const dir = clone();
  const first = await worker({ dir });
  const second = await worker({ dir });
  await Promise.all([first.end(), second.end()]);
  const places = path.join(`${dir}-state`, "workers");
  const place = path.join(
    places,
    readdirSync(places).find((name) => name.endsWith("-2"))!,
  );
  first.git("fetch", "--quiet", app.dir, "HEAD");
  const commit = first.git("rev-parse", "FETCH_HEAD");
  for (const name of ["order", "attempt"])
    first.git("update-ref", `refs/brunch/run/${refsOf(place)}id/${name}`, commit);
  const { events, git } = await worker({ dir });

  const ref = `refs/brunch/run/@kept/${commit.slice(0, 12)}`;
  expect([events[0], git("for-each-ref", "--format=%(refname)")]).toEqual([{ type: "kept", ref }, ref]);
});
