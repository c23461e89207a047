import { type DocumentPath, MAX_FINDINGS, nearest, quote } from "@brunchkit/documents/internal";
import type { Epic, Plan, Slice } from "../plan.js";
import { UNIT_LISTS } from "../rules/rule.js";
import { type Names, namesOf } from "./names.js";
import { referenceListFixes, specItems } from "./references.js";
import { drop, type Fix } from "./repair.js";

/** Respells dependencies, and drops those that order nothing. One that may stand for a real need is the author's. */
export function* dependencyFixes(plan: Plan): Generator<Fix> {
  const names = { epics: namesOf(plan.epics), slices: namesOf(plan.slices) };
  const known = [names.epics, names.slices, namesOf(specItems(plan.spec))];
  const isImplied = impliedByEpics(plan);
  for (const [kind, list] of UNIT_LISTS) {
    const peers = names[list];
    const namesNothing = unknownIdTest(plan[list], peers, known);
    for (const [index, unit] of plan[list].entries()) {
      const discard = (id: string, path: DocumentPath): Fix | undefined => {
        const removed = (code: string, what: string): Fix =>
          drop(code, path, `Removed the dependency of the ${kind} ${quote(unit.id)} on ${what}.`);
        if (id === unit.id) return removed("self-dependency", "itself");
        if (peers.ids.has(id)) return undefined;
        if (isImplied(unit, id)) {
          return removed("dangling-dependency", `${quote(id)}, for which it already waits through the epics`);
        }
        if (!namesNothing(id, unit.id)) return undefined;
        return removed("dangling-dependency", `${quote(id)}, which is not in the plan`);
      };
      yield* referenceListFixes(unit.depends_on, [list, index, "depends_on"], peers, discard);
    }
  }
}

/** Whether a dependency on the other kind of unit only repeats one between the two epics. */
function impliedByEpics({ epics, slices }: Plan): (unit: Epic | Slice, needed: string) => boolean {
  const needs = new Map(epics.map(({ id, depends_on }) => [id, new Set(depends_on)]));
  const homes = new Map(slices.map(({ id, epic_id }) => [id, epic_id]));
  return (unit, needed) => {
    const [from, to] = "epic_id" in unit ? [unit.epic_id, needed] : [unit.id, homes.get(needed)];
    return !!from && !!to && from !== to && needs.has(to) && needs.get(from)?.has(to) === true;
  };
}

/** Whether a dependency is no id in the plan, and no likely slip for one either. */
function unknownIdTest(
  units: readonly (Epic | Slice)[],
  peers: Names,
  known: readonly Names[],
): (needed: string, by: string) => boolean {
  const isUnknown = (id: string): boolean => id !== "" && known.every((names) => names.matches(id).length === 0);
  const unknown = new Set(
    units.flatMap(({ depends_on }) => depends_on.filter((id) => !peers.ids.has(id) && isUnknown(id))),
  );
  // So many unknown names mean that part of the plan is lost. The bound also keeps the search for slips linear.
  if (peers.incomplete || unknown.size > MAX_FINDINGS) return () => false;

  // A unit cannot have meant itself, so the runner-up counts too.
  const likeliest = (id: string): string[] => {
    const first = nearest(id, peers.ids);
    if (first === undefined) return [];
    const second = nearest(
      id,
      [...peers.ids].filter((each) => each !== first),
    );
    return second === undefined ? [first] : [first, second];
  };
  const slips = new Map([...unknown].map((id) => [id, likeliest(id)]));
  return (needed, by) => slips.get(needed)?.every((meant) => meant === by) === true;
}
