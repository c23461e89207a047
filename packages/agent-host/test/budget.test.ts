import { readdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { apiError, callTool, endTurn, rateLimit, streamFault } from "../../../tools/messages-double/index.js";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import type { AgentTask } from "../src/index.js";
import { FAKE_COMMAND, runFake } from "./acp/fake-fixture.js";
import { runLoop } from "./loop-fixture.js";
import { creating, newTask, run } from "./task-fixture.js";

const write = callTool("write", { path: "a", content: "x" });

/** Allows this many costs. Each is counted late, as a journal would. */
function allowing(costs: number): Partial<AgentTask> {
  let counted = 0;
  return {
    maySpend: () => counted < costs,
    onEvent: (event) =>
      event.type === "usage" ? Effect.map(Effect.sleep(20), () => void (counted += 1)) : Effect.void,
  };
}

test.each([0, 1, 3])("the loop makes %i requests if that many are allowed", async (count) => {
  const { api, task, outcome } = await runLoop([write], allowing(count));
  expect([outcome.status, api.requests.length]).toEqual(["budget", count]);
  expect(readdirSync(task.cwd)).toEqual(count ? ["a"] : []);
});

test("a last reply that passes the budget still finishes the task", async () => {
  expect((await runLoop([endTurn()], allowing(1))).outcome.status).toBe("finished");
});

test("a broken stream that uses up the budget is not retried", async () => {
  const { api, outcome } = await runLoop([streamFault("early-end"), endTurn()], allowing(1));
  expect([outcome.status, api.requests.length]).toEqual(["budget", 1]);
});

test.each([2, 3])("a hand-off stops at the budget, after request %i", async (count) => {
  const full = { ...write, usage: { input: 5000 } };
  const { api, outcome } = await runLoop([write, full, endTurn()], allowing(count), { handOffTokens: 1000 });
  expect([outcome.status, api.requests.length]).toEqual(["budget", count]);
});

test.each([apiError(500), rateLimit(3600)])("a budget spent by others ends the wait after a $status", async (reply) => {
  let spent = false;
  const { api, outcome } = await runLoop(() => ((spent = true), reply), { maySpend: () => !spent });
  expect([outcome.status, api.requests.length]).toEqual(["budget", 1]);
});

test("a budget that runs out during a pause allows no request after it", async () => {
  let spent = false;
  const { api, outcome } = await runLoop([rateLimit(0.2), endTurn()], {
    maySpend: () => !spent,
    onEvent: ({ type }) => Effect.sync(() => void (spent ||= type === "paused")),
  });
  expect([outcome.status, api.requests.length]).toEqual(["budget", 1]);
});

test.each(["command:touch a", "script:edits.yaml", `acp:${FAKE_COMMAND}`])(
  "%s does not start with no budget",
  async (spec) => {
    const cwd = scratchFolder();
    writeFiles(cwd, { "edits.yaml": "{ version: 1, units: { a: { code-writer: [{ write: { a: x } }] } } }" });
    const task = newTask({ maySpend: () => false });
    expect((await run((await run(creating(spec, { cwd }))).run(task))).status).toBe("budget");
    expect([readdirSync(task.cwd), task.usage()]).toEqual([[], []]);
  },
);

test.each([
  ["stops", 'return { stopReason: "cancelled" }'],
  ["fails", 'throw RequestError.internalError({}, "aborted")'],
  ["carries on", "await forever()"],
])("an ACP agent that passes the budget is cancelled, and if it then %s its edits stay", async (_, rest) => {
  const turn = `await spent(1); await spent(2); await cancelled; fs.writeFileSync("a", "x"); ${rest}`;
  const { task, outcome } = await runFake(turn, allowing(2));
  expect([outcome.status, task.read("a")]).toEqual(["budget", "x"]);
});

test("an ACP turn that reports its cost as it ends is finished", async () => {
  expect((await runFake('await say("Done."); await spent(9)', allowing(1))).outcome.status).toBe("finished");
});
