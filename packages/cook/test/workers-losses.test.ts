import { expect, test } from "vitest";
import { cluster, keptFiles, ONE, soon, stalling } from "./cluster.js";

test("a worker that is stopped hands its draft in without waiting for a run that does not answer", async () => {
  const { app, post, worker, remotely } = cluster({}, 24 * 3_600_000);
  const [{ options, begun }, stop] = [stalling(app), new AbortController()];
  const { end } = await worker();
  const running = app.start(ONE, { ...remotely, ...options, signal: stop.signal });
  await begun();
  Object.assign(post.courier, { tell: () => new Promise(() => undefined) });
  await end();
  stop.abort();

  expect(keptFiles(app, (await running).runId)).toContain("src/draft.mjs");
});
