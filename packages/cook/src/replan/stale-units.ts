import { RUN_UNIT, unitsOf } from "@brunchkit/net-compiler";
import type { Plan } from "@brunchkit/plan-contract";
import type { RunState } from "../run/run-state.js";

/**
 * The units that must begin again under a new plan: those that it changes, and those that wait for one that does.
 * A landed slice stays unless what it is asked for has changed. The suite holds what lands after it to its tests.
 */
export function staleUnits({ started, units }: RunState, plan: Plan): string[] {
  const [before, after] = [demandsOf(started.plan), demandsOf(plan)];
  const moved = new Set<string>();
  const stale: string[] = [];
  for (const { id, kind, waitsFor } of unitsOf(plan)) {
    const old = units.get(id);
    const hasLanded = kind === "slice" && old?.status === "done";
    const asked = old?.kind !== kind || before.get(id)?.asks !== after.get(id)?.asks;
    const placed = before.get(id)?.writes !== after.get(id)?.writes || old?.waitsFor.join() !== waitsFor.join();
    const follows = waitsFor.some((other) => moved.has(other));
    if (asked || follows || (placed && !hasLanded)) moved.add(id);
    if (old && moved.has(id) && (asked || !hasLanded)) stale.push(id);
  }
  // The final check judges every target and probe, whichever of them changed.
  return [...new Set([...stale, RUN_UNIT])];
}

/** For each unit, all that its agents and checks are told to achieve, and where it writes. */
function demandsOf({ spec, epics, slices }: Plan): Map<string, { asks: string; writes?: string }> {
  const content = new Map(
    [...(spec?.requirements ?? []), ...(spec?.criteria ?? [])].map((item) => [item.id, [item.content]]),
  );
  for (const criterion of spec?.criteria ?? [])
    for (const id of criterion.verifies) content.get(id)?.push(criterion.content);
  return new Map<string, { asks: string; writes?: string }>([
    ...epics.map(
      ({ id, summary, verification, probe, reachability, examples }) =>
        [id, { asks: JSON.stringify([summary, verification, probe, reachability, examples]) }] as const,
    ),
    ...slices.map(
      ({ id, definition, verification, expect_red, derived_from, writes }) =>
        [
          id,
          {
            asks: JSON.stringify([
              definition,
              verification,
              expect_red,
              derived_from.map((each) => content.get(each) ?? each),
            ]),
            writes: JSON.stringify(writes),
          },
        ] as const,
    ),
  ]);
}
