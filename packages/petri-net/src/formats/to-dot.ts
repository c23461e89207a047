import { type Net, placeNumbers } from "../net.js";
import { inChunks, printable } from "./text.js";

/** The net as a Graphviz graph, in pieces. Nodes are numbered, and ids appear only in labels. */
export const toDot = (net: Net): Iterable<string> => inChunks(lines(net));

function* lines(net: Net): Generator<string> {
  const numberOf = placeNumbers(net);
  const weighted = (weight: number): string => (weight === 1 ? "" : ` [label="${weight}"]`);
  // With curved edges and unbounded placement, `dot` takes over half a minute on the net of two slices.
  yield "digraph net {\n  graph [splines=line, nslimit=2, mclimit=0.2];";
  yield '  node [shape=ellipse, fontname="Helvetica"];';
  for (const [number, { id, initial }] of net.places.entries()) {
    yield `  p${number} [label=${initial === 0 ? label(id) : `${label(id)} + "\\n● ${initial}", penwidth=2`}];`;
  }
  yield "  node [shape=box, style=filled, fillcolor=gray90];";
  for (const [number, { id, inputs, outputs }] of net.transitions.entries()) {
    yield `  t${number} [label=${label(id)}];`;
    for (const { place, weight } of inputs) yield `  p${numberOf(place)} -> t${number}${weighted(weight)};`;
    for (const { place, weight } of outputs) yield `  t${number} -> p${numberOf(place)}${weighted(weight)};`;
  }
  yield "}";
}

/** Graphviz expands backslashes and entities in a label, and refuses a very long string, so a long id is wrapped. */
function label(id: string): string {
  const rows = printable(id).match(/.{1,120}/gu) ?? [""];
  return `"${rows.map((row) => row.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")).join('\\n" + "')}"`;
}
