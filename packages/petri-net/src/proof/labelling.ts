import { NONE, refuse } from "../indexed-net.js";
import type { Net, Place } from "../net.js";
import type { Certificate, PlaceLabel } from "./certificate.js";

export const RESOURCE = 0;
export const CONTROL = 1;
export const END = 2;
export const LEFT = 3;
export const SPENT = 4;

const ENDS = [":done", ":halted", ":blocked"];

/** A certificate that fits its net's places and initial marking, in columns. Nothing is yet known of the arcs. */
export interface Labelling {
  readonly units: readonly string[];
  /** By place. */
  readonly role: Uint8Array;
  /** By place: its unit's position. */
  readonly owner: Int32Array;
  /** By place: a control place's rank, a resource's order, and infinity for an end. */
  readonly rank: Float64Array;
  /** By place: what is held there, or NONE. */
  readonly holding: Int32Array;
  /** By place: the other place of its budget. */
  readonly partner: Int32Array;
  /** By place: a bit that tells an end from its unit's others. */
  readonly endBit: Uint8Array;
  /** By unit: the bits of all its ends. */
  readonly endBits: Uint8Array;
  /** By holding: the resource on top. */
  readonly top: Int32Array;
  /** By holding: the rest of it, or NONE. */
  readonly below: Int32Array;
}

/** Reads a certificate against a net's places. Throws a `NetError` at the first thing that does not fit. */
export function readLabelling({ places }: Net, certificate: Certificate): Labelling {
  const { format, units, labels, holdings } = certificate;
  if (format !== 1) refuse("The certificate is not of format 1.");
  if (labels.length !== places.length) {
    refuse(`The certificate has ${labels.length} labels for a net of ${places.length} places.`);
  }
  const labelling: Labelling = {
    units,
    role: new Uint8Array(places.length),
    owner: new Int32Array(places.length).fill(NONE),
    rank: new Float64Array(places.length),
    holding: new Int32Array(places.length).fill(NONE),
    partner: new Int32Array(places.length).fill(NONE),
    endBit: new Uint8Array(places.length),
    endBits: new Uint8Array(units.length),
    top: new Int32Array(holdings.length),
    below: new Int32Array(holdings.length),
  };
  readOwners(places, labelling);
  for (let at = 0; at < places.length; at += 1) readLabel(places[at] as Place, labels[at] as PlaceLabel, at, labelling);
  pairBudgets(places, labels, labelling);
  readHoldings(certificate, labelling);
  checkStart(places, labelling);
  return labelling;
}

const isBelow = (value: number, limit: number): boolean => Number.isInteger(value) && value >= 0 && value < limit;

function readOwners(places: readonly Place[], { units, owner }: Labelling): void {
  const unitAt = new Map(units.map((unit, at) => [unit, at]));
  if (unitAt.size !== units.length) refuse("The certificate lists a unit twice.");
  places.forEach(({ id, unit }, at) => {
    if (unit === undefined) return;
    owner[at] = unitAt.get(unit) ?? refuse(`"${id}" belongs to "${unit}", which the certificate does not list.`);
  });
}

function readLabel({ id, unit, initial }: Place, label: PlaceLabel, at: number, labelling: Labelling): void {
  const { role, rank } = labelling;
  if ((unit === undefined) !== (label.role === "resource")) {
    refuse(`"${id}" must be labelled a resource if, and only if, it belongs to no unit.`);
  }
  const end = unit === undefined ? NONE : endOf(id, unit);
  if ((end !== NONE) !== (label.role === "end")) {
    refuse(`"${id}" must be labelled an end if, and only if, it is its unit's done, halted or blocked.`);
  }
  switch (label.role) {
    case "control":
      if (!Number.isSafeInteger(label.rank)) refuse(`The rank of "${id}" is not a whole number.`);
      role[at] = CONTROL;
      rank[at] = label.rank;
      if (label.holding === undefined) return;
      if (!isBelow(label.holding, labelling.top.length)) refuse(`"${id}" has a holding that is not listed.`);
      labelling.holding[at] = label.holding;
      return;
    case "end":
      role[at] = END;
      rank[at] = Infinity;
      labelling.endBit[at] = 1 << end;
      (labelling.endBits[labelling.owner[at] as number] as number) |= 1 << end;
      return;
    case "resource":
      if (!Number.isSafeInteger(label.order)) refuse(`The order of "${id}" is not a whole number.`);
      if (initial < 1) refuse(`The resource "${id}" starts empty.`);
      role[at] = RESOURCE;
      rank[at] = label.order;
      return;
    case "left":
    case "spent":
      role[at] = label.role === "left" ? LEFT : SPENT;
      return;
    default:
      refuse(`"${id}" has a label of no known role.`);
  }
}

function endOf(id: string, unit: string): number {
  for (let end = 0; end < ENDS.length; end += 1) {
    const suffix = ENDS[end] as string;
    if (id.length === unit.length + suffix.length && id.endsWith(suffix) && id.startsWith(unit)) return end;
  }
  return NONE;
}

function pairBudgets(places: readonly Place[], labels: readonly PlaceLabel[], labelling: Labelling): void {
  const { role, owner, partner } = labelling;
  const firstPlaces = labelling.units.map(() => new Map<string, number>());
  labels.forEach((label, at) => {
    if (label.role !== "left" && label.role !== "spent") return;
    const own = firstPlaces[owner[at] as number] as Map<string, number>;
    const first = own.get(label.budget);
    if (first === undefined) own.set(label.budget, at);
    else if (partner[first] === NONE && role[first] !== role[at]) {
      partner[first] = at;
      partner[at] = first;
    }
  });
  const single = role.findIndex((each, at) => (each === LEFT || each === SPENT) && partner[at] === NONE);
  if (single !== NONE) refuse(`"${places[single]?.id}" is not one of a budget's two places, left and spent.`);
}

function readHoldings({ holdings }: Certificate, { role, rank, top, below }: Labelling): void {
  for (const [at, { resource, below: rest }] of holdings.entries()) {
    if (!isBelow(resource, role.length) || role[resource] !== RESOURCE) refuse(`Holding ${at} is not of a resource.`);
    top[at] = resource;
    below[at] = rest ?? NONE;
    if (rest === undefined) continue;
    if (!isBelow(rest, at)) refuse(`Holding ${at} is not on top of an earlier one.`);
    if ((rank[top[rest] as number] as number) >= (rank[resource] as number)) {
      refuse(`Holding ${at} takes resources out of order.`);
    }
  }
}

function checkStart(places: readonly Place[], { units, role, owner, holding }: Labelling): void {
  const tokens = new Float64Array(units.length);
  places.forEach(({ id, initial }, at) => {
    if (initial === 0 || (role[at] !== CONTROL && role[at] !== END)) return;
    if (holding[at] !== NONE) refuse(`A unit starts at "${id}", where it would hold what it never took.`);
    (tokens[owner[at] as number] as number) += initial;
  });
  const odd = tokens.findIndex((count) => count !== 1);
  if (odd !== NONE) refuse(`The unit "${units[odd]}" starts with ${tokens[odd]} control tokens, and not one.`);
}
