import { expect, onTestFinished, test } from "vitest";
import type { Taker } from "../src/index.js";
import { cluster, ONE } from "./cluster.js";
import { branchOf } from "./project.js";

test("a worker that refuses again and again does not stop a run that has another, and is warned of once", async () => {
  const { app, post, worker, remotely } = cluster();
  const unfit = new AbortController();
  onTestFinished(() => unfit.abort());
  let refusals = 0;
  const take: Taker["take"] = async () => {
    if ((refusals += 1) === 6) unfit.abort();
    return { status: "refused", worker: "unfit", message: `Its set-up fails.\nLog ${refusals}`, hint: "" };
  };
  const refusing = post.courier.takeTickets({ name: "unfit", jobs: 1, take, onReady: () => undefined }, unfit.signal);
  post.busy.add("sound");
  const [run] = await Promise.all([app.cook(ONE, {}, remotely), refusing.then(() => worker())]);

  branchOf(run);
  expect(run.warnings.filter((warning) => warning.includes("Its set-up fails."))).toHaveLength(1);
});
