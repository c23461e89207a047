import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { type Unit, unitsOf } from "@brunchkit/net-compiler";
import type { Plan } from "@brunchkit/plan-contract";
import type { Environment } from "@brunchkit/sandbox";
import { firstLine } from "../report/wording.js";

/** A unit's place in its plan. */
export interface UnitShape extends Pick<Unit, "id" | "kind"> {
  /** The start of its definition or summary. */
  readonly title: string;
  /** What it waits for, less what those wait for themselves. */
  readonly after: readonly string[];
}

export const FINAL_CHECK = "Every test and gate, on the tree that is delivered.";

const shapes = new WeakMap<Plan, UnitShape[]>();

/** Every unit, each after all that it waits for. */
export function shapeOf(plan: Plan, env: Environment): UnitShape[] {
  const known = shapes.get(plan);
  if (known) return known;
  const titles = new Map([
    ...plan.slices.map(({ id, definition }) => [id, definition] as const),
    ...plan.epics.map(({ id, summary }) => [id, summary] as const),
  ]);
  const seen = new Map<string, { readonly bit: bigint; readonly behind: bigint }>();
  const shape = unitsOf(plan).map(({ id, kind, waitsFor }, index): UnitShape => {
    const bitOf = (other: string): bigint => seen.get(other)?.bit ?? 0n;
    const implied = waitsFor.reduce((all, other) => all | (seen.get(other)?.behind ?? 0n), 0n);
    seen.set(id, { bit: 1n << BigInt(index), behind: waitsFor.reduce((all, other) => all | bitOf(other), implied) });
    const title = firstLine(redactSecrets(titles.get(id) ?? FINAL_CHECK, env));
    return { id, kind, title, after: waitsFor.filter((other) => (implied & bitOf(other)) === 0n) };
  });
  shapes.set(plan, shape);
  return shape;
}
