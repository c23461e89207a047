import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { codeFor, testsFor } from "../../../tools/testing/scripted-edits.js";
import { withSpec } from "./open-workspace.js";
import { refusal } from "./workplace.js";

test("the net's marking is true through a stop, a halt, an answer, a new plan and a resume", async () => {
  const { call, here, cook, end } = await withSpec({ a: { "test-writer": [{ ...testsFor("a"), sleep_ms: 250_000 }] } });
  const a = sliceOf("a");
  const b = sliceOf("b", { depends_on: ["a"] });
  here.write({ "plan.yaml": JSON.stringify(planOf([a, b, sliceOf("c", { depends_on: ["b"] })])) });
  const { runId } = await cook();
  async function latest() {
    const { places, frames } = await call("run.net", { limit: 1 });
    return Object.fromEntries(places.map(({ id }, at) => [id, frames[0]!.marking[at]]).filter(([, count]) => count));
  }
  async function expectAgreement(pool: number) {
    const run = await end(runId);
    const expected: Record<string, number> = { pool };
    for (const { status } of [...run.slices, ...run.epics, run.finalCheck]) {
      const place = status === "pending" ? "waiting" : status;
      expected[place] = (expected[place] ?? 0) + 1;
    }
    expect(await latest()).toEqual(expected);
    return run.status;
  }
  await expect.poll(latest, { timeout: 100_000 }).toEqual({ pool: 3, waiting: 4, "write-tests": 1 });
  await call("run.stop", { runId });
  expect(await expectAgreement(4)).toBe("interrupted");

  here.options({}, { a: { "code-writer": [codeFor("a", {}, "x"), { result: { blocked: "Which?" } }, codeFor("a")] } });
  await call("run.resume", { jobs: 1 });
  expect(await expectAgreement(1)).toBe("halted");

  await call("run.answer", { runId, unit: "a", text: "The first letter." });
  here.write({ "plan.yaml": JSON.stringify(planOf([a, b])) });
  await call("run.resume", { jobs: 2, approve: true });
  expect(await expectAgreement(2)).toBe("completed");

  const { frames, firings, places, transitions } = await call("run.net", { from: 0, limit: 1000 });
  expect(frames).toHaveLength(firings + 1);
  expect(frames.flatMap(({ marking }) => marking).filter((count) => count < 0)).toEqual([]);
  expect(transitions.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["green>write-code:ready", "write-code>halted", "halted~waiting", "waiting>blocked"]),
  );
  expect(frames).toContainEqual(expect.objectContaining({ unit: "c", what: "The plan was changed" }));
  const pool = places.findIndex(({ id }) => id === "pool");
  const units = frames.map(({ marking }) => marking.reduce((sum, count) => sum + count) - marking[pool]!);
  expect([...new Set(units)]).toEqual([5, 4]);
  expect((await call("run.net", { from: 7, limit: 3 })).frames).toEqual(frames.slice(7, 10));

  const journal = here.at(`.git/brunch/runs/${runId}/journal.jsonl`);
  appendFileSync(journal, '{"seq":');
  expect((await call("run.net", {})).firings).toBe(firings);
  appendFileSync(journal, "\n");
  expect(await refusal(call("run.net", {}))).toContain("damaged-journal");
});
