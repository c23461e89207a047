import { type Net, placeNumbers } from "../net.js";
import { inChunks, printable } from "./text.js";

/** The net as a Mermaid flowchart, in pieces. Nodes are numbered, and ids appear only in labels. */
export const toMermaid = (net: Net): Iterable<string> => inChunks(lines(net));

function* lines(net: Net): Generator<string> {
  const numberOf = placeNumbers(net);
  const arrow = (weight: number): string => (weight === 1 ? "-->" : `-->|${weight}|`);
  yield "flowchart TD";
  for (const [number, { id, initial }] of net.places.entries()) {
    yield `  p${number}(["${label(id)}${initial === 0 ? "" : `<br>● ${initial}`}"])`;
  }
  for (const [number, { id, inputs, outputs }] of net.transitions.entries()) {
    yield `  t${number}["${label(id)}"]`;
    for (const { place, weight } of inputs) yield `  p${numberOf(place)} ${arrow(weight)} t${number}`;
    for (const { place, weight } of outputs) yield `  t${number} ${arrow(weight)} p${numberOf(place)}`;
  }
}

/** Even in quotes Mermaid finds HTML, Markdown, icons and directives, so nearly all punctuation becomes an entity. */
const label = (id: string): string =>
  printable(id || " ").replace(/^-|[^\p{L}\p{N}/-]/gu, (sign) => `#${sign.codePointAt(0)};`);
