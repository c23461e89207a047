import { grouped } from "@brunchkit/documents/internal/grouped";
import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import type { Plan } from "@brunchkit/plan-contract";
import { describeProbe } from "./wording.js";
import type { UnitState } from "./unit-state.js";

/** What the plan asks of one unit, in the same terms for a slice, an epic and the run. */
export interface Brief {
  readonly id: string;
  readonly kind: "slice" | "epic" | "run";
  readonly text: string;
  readonly targets: readonly string[];
  readonly writes: readonly string[];
  /** Whether its tests must fail before its code is written. */
  readonly mustFail: boolean;
  /** A command that lists what is left to do, and must find nothing. */
  readonly until?: readonly string[] | undefined;
  /** The ids of the requirements and criteria that it serves. */
  readonly derivedFrom: readonly string[];
  /** The ids of the criteria that it serves, itself or through a requirement. */
  readonly criteria: readonly string[];
  /** The summary of a slice's epic. */
  readonly partOf?: string | undefined;
  /** What must be reachable in the running app once its epic has landed. */
  readonly reach?: string | undefined;
}

/** Each unit's brief, by its id. */
export function briefsOf({ epics, slices, spec }: Plan): ReadonlyMap<string, Brief> {
  const summaries = new Map(epics.map(({ id, summary }) => [id, summary]));
  const reaches = new Map(
    epics.map(({ id, probe, reachability }) => [id, probe ? describeProbe(probe) : reachability?.feature]),
  );
  const served = new Map(epics.map(({ id }) => [id, new Set<string>()]));
  for (const slice of slices) for (const id of slice.derived_from) served.get(slice.epic_id)?.add(id);
  const targets = (verification: readonly { target: string }[]): string[] => [
    ...new Set(verification.map(({ target }) => target)),
  ];
  const verifying = grouped(
    (spec?.criteria ?? []).flatMap(({ id, verifies }) => [id, ...verifies].map((each) => [each, id] as const)),
  );
  const criteria = (ids: Iterable<string> = []): string[] => [
    ...new Set([...ids].flatMap((id) => verifying.get(id) ?? [])),
  ];
  const briefs: Brief[] = [
    ...slices.map((slice): Brief => ({
      id: slice.id,
      kind: "slice",
      text: slice.definition,
      targets: targets(slice.verification),
      writes: slice.writes,
      mustFail: slice.expect_red,
      until: slice.until,
      derivedFrom: slice.derived_from,
      criteria: criteria(slice.derived_from),
      partOf: summaries.get(slice.epic_id),
      reach: reaches.get(slice.epic_id),
    })),
    ...epics.map(({ id, summary, verification }): Brief => ({
      id,
      kind: "epic",
      text: summary,
      targets: targets(verification),
      writes: [],
      mustFail: false,
      derivedFrom: [...(served.get(id) ?? [])],
      criteria: criteria(served.get(id)),
      reach: reaches.get(id),
    })),
    {
      id: RUN_UNIT,
      kind: "run",
      text: [...summaries.values()].join("\n"),
      targets: [],
      writes: [],
      mustFail: false,
      derivedFrom: [],
      criteria: [],
    },
  ];
  return new Map(briefs.map((brief) => [brief.id, brief]));
}

/** A brief as it now stands: with the targets that a request's test writer chose, and with what the user has accepted. */
export function briefAsWorked(brief: Brief, unit: Pick<UnitState, "work" | "accepted"> | undefined): Brief {
  const { targets = brief.targets, noTest } = unit?.work ?? {};
  return { ...brief, targets, mustFail: brief.mustFail && !unit?.accepted && noTest === undefined };
}

/** Each unit's brief as it now stands, by its id. */
export const briefsIn = ({
  started,
  units,
}: {
  readonly started: { readonly plan: Plan };
  readonly units: ReadonlyMap<string, UnitState>;
}): ReadonlyMap<string, Brief> =>
  new Map([...briefsOf(started.plan)].map(([id, brief]) => [id, briefAsWorked(brief, units.get(id))]));
