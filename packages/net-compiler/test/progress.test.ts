import { createScheduler, type Net } from "@brunchkit/petri-net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { randomPlans } from "../../../tools/testing/random-plans.js";
import { compilePlan } from "../src/index.js";
import type { UnitProgress } from "../src/progress.js";

type Outcomes = Map<string, { step: string; outcome: string }[]>;

/** Runs a net for at most `limit` outcomes. Each depends only on its unit and on how many that unit has had. */
function play(
  net: Net,
  { outcomes, ends, seed, limit }: { outcomes: Outcomes; ends: Map<string, string>; seed: number; limit: number },
) {
  const scheduler = createScheduler(net);
  const open = [];
  for (let count = 0; ; count += 1) {
    for (let fired = scheduler.fireNext(); fired; fired = scheduler.fireNext()) {
      if (fired.dispatch) open.push(fired);
      if (fired.signal && fired.signal !== "started") ends.set(fired.unit!, fired.signal);
    }
    const next = open.shift();
    if (!next || count === limit) return next === undefined;
    const own = outcomes.get(next.unit!) ?? [];
    const choices = net.transitions.flatMap(({ complete }) => (complete?.of === next.id ? complete.outcome : []));
    const pick = Math.imul(seed + own.length * 7919 + next.unit!.charCodeAt(next.unit!.length - 1), 2654435761) >>> 8;
    const outcome = pick % 4 === 0 ? choices[(pick >> 4) % choices.length]! : choices[0]!;
    outcomes.set(next.unit!, [...own, { step: next.dispatch!.step, outcome }]);
    const { signal } = scheduler.complete(next.id, outcome);
    if (signal) ends.set(next.unit!, signal);
  }
}

test("a run whose net is compiled again every few steps does just what an unbroken one does", () => {
  const property = fc.property(
    randomPlans,
    fc.nat(),
    fc.integer({ min: 1, max: 9 }),
    fc.nat(2),
    (plan, seed, limit, maxRetries) => {
      const [whole, broken] = [0, 1].map(() => ({
        outcomes: new Map() as Outcomes,
        ends: new Map<string, string>(),
        seed,
      }));
      play(compilePlan(plan, { jobs: 2, maxRetries }).net, { ...whole!, limit: Infinity });

      for (let settled = false; !settled;) {
        const progress = new Map<string, UnitProgress>(
          [...broken!.outcomes].map(([id, outcomes]) => [id, { outcomes }]),
        );
        for (const [id, end] of broken!.ends)
          if (end !== "blocked") progress.set(id, { end: end === "done" ? "done" : "halted" });
        settled = play(compilePlan(plan, { jobs: 2, maxRetries, progress }).net, { ...broken!, limit });
      }
      expect(broken).toEqual(whole);
    },
  );
  fc.assert(property, { seed: 20261225, numRuns: 100 });
});
