import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as TestClock from "effect/TestClock";
import * as TestContext from "effect/TestContext";
import { expect, test } from "vitest";
import { run } from "../task-fixture.js";
import { fakeAgent, fakeTask } from "./fake-fixture.js";

test("at the deadline the turn is cancelled, and what the agent hands back on its way out is kept", async () => {
  const agent = await fakeAgent();
  const task = fakeTask(`await say("Ready.\\n\\n"); await cancelled;
    fs.writeFileSync(process.env.BRUNCH_RESULT, '{"a": 1}'); return { stopReason: "cancelled" }`);
  // The clock moves only when told to, so the deadline cannot strike while the agent is still starting.
  const outcome = await run(
    Effect.gen(function* () {
      const fiber = yield* Effect.fork(agent.run(task));
      yield* Effect.promise(() => expect.poll(task.transcript, { timeout: 90_000 }).toContain("Ready."));
      yield* TestClock.adjust(task.timeoutMs);
      return yield* Fiber.join(fiber);
    }).pipe(Effect.provide(TestContext.TestContext)),
  );
  expect(outcome).toEqual({ status: "limit", message: expect.stringContaining("time limit"), result: { a: 1 } });
});
