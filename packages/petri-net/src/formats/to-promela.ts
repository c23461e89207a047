import type { TokenSum } from "../exploration/explore.js";
import { type Move, movesOf } from "../exploration/moves.js";
import { type Net, NetError, placeNumbers } from "../net.js";
import { inChunks, unicodeEscape } from "./text.js";

/** What Spin is told beside the net. */
export interface PromelaOptions {
  /** As for `explore`. */
  readonly properEnd?: readonly TokenSum[] | undefined;
  /** The count that every place must be able to hold, for a net that makes more tokens than it starts with. */
  readonly maxTokens?: number | undefined;
}

const TYPES = [
  { name: "byte", max: 2 ** 8 - 1 },
  { name: "short", max: 2 ** 15 - 1 },
  { name: "int", max: 2 ** 31 - 1 },
] as const;

/**
 * The net as a model for Spin, in pieces, with one state for each reachable marking. A deadlock is an invalid end
 * state, and a count that outgrows its type is a failed assertion. Throws a `NetError` for a number beyond `int`.
 */
export function toPromela(net: Net, { properEnd, maxTokens = 0 }: PromelaOptions = {}): Iterable<string> {
  let largest = maxTokens;
  let total = 0;
  for (const { initial } of net.places) {
    largest = Math.max(largest, initial);
    total = total + initial;
  }
  for (const { inputs, outputs } of net.transitions) {
    for (const { weight } of [...inputs, ...outputs]) largest = Math.max(largest, weight);
  }
  if (largest > TYPES[2].max) throw new NetError(`Promela cannot count to ${largest}.`);
  return inChunks(lines(net, TYPES.find(({ max }) => max >= Math.max(largest, total)) ?? TYPES[2], properEnd));
}

function* lines(net: Net, type: (typeof TYPES)[number], properEnd: PromelaOptions["properEnd"]): Generator<string> {
  yield "/* An invalid end state is a deadlock. A failed assertion is a place that outgrew its type. */";
  for (const [number, { id, initial }] of net.places.entries()) {
    yield `${type.name} place${number} = ${initial}; ${comment(id)}`;
  }
  yield "\nactive proctype net() {\n  do";
  for (const move of movesOf(net)) {
    yield `  :: d_step { ${step(move, type.max)} } ${comment(net.transitions[move.number]?.id ?? "")}`;
  }
  if (properEnd) {
    const numberOf = placeNumbers(net);
    yield "  :: d_step { /* A proper end idles. Unlike a break, that adds no state. */";
    // Spin ends a statement at a line break, unless an operator is left open.
    for (const { places, tokens } of properEnd) {
      yield `       ${places.map((id) => `place${numberOf(id)}`).join(" + ") || "0"} == ${tokens} &&`;
    }
    yield "       true -> skip }";
  } else if (net.transitions.length === 0) yield "  :: false";
  yield "  od\n}";
}

function step({ needs, changes }: Move, max: number): string {
  const guard = needs.map(({ place, tokens }) => `place${place} >= ${tokens}`).join(" && ") || "true";
  const effects = changes.map(({ place, tokens }) => {
    const name = `place${place}`;
    return tokens < 0
      ? `${name} = ${name} - ${-tokens}`
      : `assert(${name} <= ${max - tokens}); ${name} = ${name} + ${tokens}`;
  });
  return `${guard} -> ${effects.join("; ") || "skip"}`;
}

/** The C preprocessor reads the model first: no star may close the comment, and no trigraph may form. */
const comment = (id: string): string => `/* ${JSON.stringify(id).replace(/[^ -~]|[*?]/g, unicodeEscape)} */`;
