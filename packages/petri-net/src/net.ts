/** A place/transition net as plain JSON. A transition is instantaneous and moves exactly what its arcs say. */
export interface Net {
  readonly format: 1;
  readonly places: readonly Place[];
  readonly transitions: readonly Transition[];
}

/** A holder of tokens. */
export interface Place {
  readonly id: string;
  /** Tokens at the start. */
  readonly initial: number;
  /** The unit of work that it belongs to, if any. */
  readonly unit?: string;
}

/** A place and a number of tokens, at least 1. */
export interface Arc {
  readonly place: string;
  readonly weight: number;
}

/** A move of tokens. Long work is one `dispatch` transition, and one `complete` transition for each outcome. */
export interface Transition {
  readonly id: string;
  readonly inputs: readonly Arc[];
  readonly outputs: readonly Arc[];
  /** Among enabled transitions the highest goes first, then the first listed. */
  readonly priority: number;
  readonly unit?: string;
  readonly lane?: "mechanical" | "semantic";
  /** Firing starts the named step. */
  readonly dispatch?: { readonly step: string };
  /** Fires only when the step that the transition `of` started ends with this outcome. */
  readonly complete?: { readonly of: string; readonly outcome: string };
  /** What firing means for the unit, such as "done". It is for observers and has no effect on the net. */
  readonly signal?: string;
}

/** The places that hold tokens, and how many. */
export type Marking = ReadonlyMap<string, number>;

/** A net is malformed, or was asked for a firing that its arcs do not allow. */
export class NetError extends Error {
  override readonly name = "NetError";
}

/** Gives a place's position in the net's list, from its id. */
export function placeNumbers(net: Net): (id: string) => number {
  const numbers = new Map(net.places.map(({ id }, number) => [id, number]));
  return (id) => {
    const number = numbers.get(id);
    if (number === undefined) throw new NetError(`"${id}" is not a place.`);
    return number;
  };
}

const ITEMS_PER_CHUNK = 2000;

/** A net in any JSON form, as text with one item of a list to a line. In pieces, as the largest outgrow one string. */
export function* netJsonChunks(net: object): Generator<string> {
  const fields = (Object.entries(net) as [string, unknown][]).filter(([, value]) => value !== undefined);
  for (const [index, [key, value]] of fields.entries()) {
    yield `${index === 0 ? "{" : ","}${JSON.stringify(key)}:${Array.isArray(value) ? "[" : JSON.stringify(value)}`;
    if (!Array.isArray(value)) continue;
    for (let start = 0; start < value.length; start += ITEMS_PER_CHUNK) {
      const items = value.slice(start, start + ITEMS_PER_CHUNK).map((item) => JSON.stringify(item));
      yield `${start === 0 ? "" : ","}\n${items.join(",\n")}`;
    }
    yield "\n]";
  }
  yield "}\n";
}
