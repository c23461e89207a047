import { type Net, placeNumbers } from "../net.js";
import { DETAILS_TOOL } from "../pnml/details.js";
import { inChunks, printable } from "./text.js";

/**
 * The net as a PNML 2009 place/transition net, in pieces. An XML id cannot hold most text, so nodes are numbered and
 * named by their ids. What PNML has no label for goes in `toolspecific`, and `readPnml` gives back an equal net.
 */
export const toPnml = (net: Net): Iterable<string> => inChunks(lines(net));

function* lines(net: Net): Generator<string> {
  const numberOf = placeNumbers(net);
  yield '<?xml version="1.0" encoding="UTF-8"?>';
  yield '<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">';
  yield '  <net id="net" type="http://www.pnml.org/version-2009/grammar/ptnet">\n    <page id="page">';
  for (const [number, { initial, ...rest }] of net.places.entries()) {
    const marking = initial === 0 ? "" : label("initialMarking", String(initial));
    yield `      <place id="p${number}">${label("name", rest.id)}${marking}${details(rest)}</place>`;
  }
  let arcs = 0;
  const arc = (source: string, target: string, weight: number): string => {
    const end = weight === 1 ? "/>" : `>${label("inscription", String(weight))}</arc>`;
    return `      <arc id="a${arcs++}" source="${source}" target="${target}"${end}`;
  };
  for (const [number, { inputs, outputs, ...rest }] of net.transitions.entries()) {
    yield `      <transition id="t${number}">${label("name", rest.id)}${details(rest)}</transition>`;
    for (const { place, weight } of inputs) yield arc(`p${numberOf(place)}`, `t${number}`, weight);
    for (const { place, weight } of outputs) yield arc(`t${number}`, `p${numberOf(place)}`, weight);
  }
  yield "    </page>\n  </net>\n</pnml>";
}

const xmlText = (text: string): string =>
  printable(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const label = (name: string, text: string): string => `<${name}><text>${xmlText(text)}</text></${name}>`;

/** The escapes that `printable` writes are JSON's own, so nothing is lost here. */
const details = (value: object): string =>
  `<toolspecific tool="${DETAILS_TOOL}" version="1"><json>${xmlText(JSON.stringify(value))}</json></toolspecific>`;
