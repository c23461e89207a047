import { existsSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { OrderHandler } from "../src/transport.js";
import { cluster, ONE, refusePushes } from "./cluster.js";
import { branchOf, refusal } from "../../cook/test/project.js";

test("a worker that refuses again and again does not stop a run that has another, and is warned of once", async () => {
  const { app, post, worker, remotely } = cluster();
  const unfit = new AbortController();
  onTestFinished(() => unfit.abort());
  let refusals = 0;
  const take: OrderHandler["take"] = async () => {
    if ((refusals += 1) === 6) unfit.abort();
    return { status: "refused", worker: "unfit", message: `Its set-up fails.\nLog ${refusals}`, hint: "" };
  };
  const refusing = post.transport.takeOrders({ name: "unfit", jobs: 1, take, onReady: () => undefined }, unfit.signal);
  post.busy.add("sound");
  const [run] = await Promise.all([app.cook(ONE, {}, remotely), refusing.then(() => worker())]);

  branchOf(run);
  expect(run.warnings.filter((warning) => warning.includes("Its set-up fails."))).toHaveLength(1);
});

test("a worker that cannot push pays no agent", async () => {
  const { app, worker, remotely } = cluster();
  const called = path.join(app.outside, "called");
  // The worker hands in its first step, which calls no agent, and nothing after that.
  const once = path.join(app.outside, "once");
  refusePushes(remotely.remote, `[ -n "$ON_WORKER" ] && ! mkdir "${once}"`);
  await worker({ env: { ON_WORKER: "yes" } });
  const agent = app.program(`fs.writeFileSync(${JSON.stringify(called)}, "");`);
  const error = await refusal(app.start(ONE, { ...remotely, agent, confine: "off" }));

  expect(error.findings).toMatchObject([{ code: "worker-unfit", message: expect.stringContaining("cannot push") }]);
  expect([existsSync(once), existsSync(called)]).toEqual([true, false]);
});
