import type { Epic, Plan, PlanEdit, Slice } from "@brunchkit/plan-contract";

/** A running plan, and what of it a planner may not touch. */
export interface Bounds {
  readonly plan: Plan;
  /** The slices that have landed, and the units that have been skipped. */
  readonly settled: readonly string[];
  /** Whether a file is an old test or part of a check. A slice that declares one may change it. */
  readonly isFrozen?: ((path: string) => boolean) | undefined;
}

/**
 * Why a planner may not make some edits, which leave `edited`. What is asked of the work is compared between the two
 * plans, so it does not matter by which edits something was lost. The words are for the planner, and quote no example.
 */
export function replanObjections(bounds: Bounds, edits: readonly PlanEdit[], edited: Plan): string[] {
  const { plan, settled } = bounds;
  // A settled unit is never run again, so what is left only with it is asked of nobody.
  const open = ({ slices, epics }: Plan): Units => ({
    slices: slices.filter(({ id }) => !settled.includes(id)),
    epics: epics.filter(({ id }) => !settled.includes(id)),
  });
  const losses = [lostTargets, lostSlices, lostUntil, lostEpicChecks, excusedFromRed, newFrozenWrites].flatMap((rule) =>
    rule(open(plan), open(edited), bounds),
  );
  return [
    ...edits.flatMap((edit, index) =>
      "id" in edit && settled.includes(edit.id)
        ? `edits[${index}] changes "${edit.id}", which has landed or been skipped. Add a slice instead.`
        : [],
    ),
    ...losses.map((loss) => `${loss} Only the user may ask less of the work.`),
  ];
}

type Units = Pick<Plan, "slices" | "epics">;
type Rule = (before: Units, after: Units, bounds: Bounds) => string[];

const targetsOf = ({ verification }: Slice | Epic): string[] => verification.map(({ target }) => target);

const lostTargets: Rule = (before, after) =>
  [...before.slices, ...before.epics].flatMap((unit) => {
    const mustFail = "expect_red" in unit && unit.expect_red;
    const possibleOwners = [...after.slices.filter(({ expect_red }) => expect_red || !mustFail), ...after.epics];
    const kept = new Set(possibleOwners.flatMap(targetsOf));
    return targetsOf(unit)
      .filter((target) => !kept.has(target))
      .map(
        (target) =>
          `The target "${target}" of "${unit.id}" must stay, on an epic or on a slice${mustFail ? " whose tests fail first" : ""}: use add_target.`,
      );
  });

const lostSlices: Rule = (before, after) => {
  const ids = new Set(after.slices.map(({ id }) => id));
  const served = new Set(after.slices.flatMap(({ derived_from }) => derived_from));
  return before.slices.flatMap(({ id, derived_from, verification }) => [
    ...derived_from
      .filter((item) => !served.has(item))
      .map((item) => `${item}, which "${id}" serves, must stay in the derived_from of a slice that is yet to land.`),
    ...(verification.length === 0 && !ids.has(id)
      ? [`"${id}" must stay, as it has no target to show that other slices do its work.`]
      : []),
  ]);
};

const lostUntil: Rule = (before, after) =>
  before.slices
    .filter(({ id, until }) => until && !after.slices.some((slice) => slice.id === id && slice.until))
    .map(({ id }) => `"${id}" must stay as it is, since no edit can give its \`until\` command to another slice.`);

const lostEpicChecks: Rule = (before, after) =>
  before.epics.flatMap((old) => {
    const epic = after.epics.find(({ id }) => id === old.id);
    if (!epic) return `The epic "${old.id}" must stay.`;
    const keepsItsChecks = (["probe", "examples", "reachability"] as const).every(
      (field) => old[field] === undefined || JSON.stringify(old[field]) === JSON.stringify(epic[field]),
    );
    return keepsItsChecks ? [] : `The epic "${old.id}" must keep its probe, its reachability and its examples.`;
  });

const excusedFromRed: Rule = (before, after) => {
  const excused = new Set(before.slices.filter(({ expect_red }) => !expect_red).map(({ id }) => id));
  return after.slices
    .filter(({ id, expect_red }) => !expect_red && !excused.has(id))
    .map(({ id }) => `The tests of "${id}" must fail first.`);
};

const newFrozenWrites: Rule = (before, after, { isFrozen }) => {
  const declared = new Set(before.slices.flatMap(({ writes }) => writes));
  return after.slices.flatMap(({ id, writes }) =>
    writes
      .filter((path) => !declared.has(path) && isFrozen?.(path))
      .map((path) => `"${id}" may not write "${path}", which is an old test or part of a check.`),
  );
};
