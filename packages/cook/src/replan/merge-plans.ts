import { isDeepStrictEqual } from "node:util";
import { checkPlan, type Epic, type Plan, type Slice } from "@brunchkit/plan-contract";
import { someOf } from "@brunchkit/run-state/internal";

/** What the user's file held when last read, what it holds now, and the first of those with the planner's edits. */
export interface Versions<A> {
  readonly base: A;
  readonly user: A;
  readonly planner: A;
}

/**
 * Joins a user's edits with the planner's, which were never written to the user's file. Where both have changed the
 * same field of a unit, or the two do not make a valid plan, the user's stand and a warning says so.
 */
export function mergePlans({ base, user, planner }: Versions<Plan>): { plan: Plan; warnings: string[] } {
  if (isSame(base, planner)) return { plan: user, warnings: [] };
  const epics = mergeUnits({ base: base.epics, user: user.epics, planner: planner.epics });
  const slices = mergeUnits({ base: base.slices, user: user.slices, planner: planner.slices });
  const checked = checkPlan({ ...user, epics: epics.units, slices: slices.units });
  if (!checked.ok) return { plan: user, warnings: [DO_NOT_FIT] };
  const overruled = [...epics.overruled, ...slices.overruled];
  const said = `Your edit to the plan stands, in place of the planner's earlier one: ${someOf(overruled, 10)}.`;
  return { plan: checked.plan, warnings: overruled.length > 0 ? [said] : [] };
}

const DO_NOT_FIT =
  "The planner's earlier edits do not fit the plan as you have edited it, so it is taken as you wrote it.";

/** As JSON, in which one of them has been stored: a field that is undefined is one that is absent. */
const isSame = (one: unknown, other: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify([one])), JSON.parse(JSON.stringify([other])));

function mergeUnits(lists: Versions<readonly (Slice | Epic)[]>): { units: unknown[]; overruled: string[] } {
  const overruled: string[] = [];
  const choose = ({ base, user, planner }: Versions<unknown>, place: string): unknown => {
    if (isSame(user, base)) return planner;
    if (!isSame(planner, base) && !isSame(planner, user)) overruled.push(place);
    return user;
  };
  const [bases, users, planners] = [lists.base, lists.user, lists.planner].map(
    (list) => new Map<string, Record<string, unknown>>(list.map((unit) => [unit.id, { ...unit }])),
  );
  const units = [...new Set([...lists.user, ...lists.planner].map(({ id }) => id))].map((id) => {
    const base = bases?.get(id);
    const user = users?.get(id);
    const planner = planners?.get(id);
    if (!base || !user || !planner) return choose({ base, user, planner }, id);
    const fields = Object.keys({ ...user, ...planner }).map((key) => [
      key,
      choose({ base: base[key], user: user[key], planner: planner[key] }, `the ${key} of ${id}`),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as unknown;
  });
  return { units: units.filter((unit) => unit !== undefined), overruled };
}
