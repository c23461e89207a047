import { expect, test } from "vitest";
import { readPnml } from "../src/analysis.js";
import { PNML_MAX_BYTES } from "../src/pnml/decode.js";
import { netOf } from "./random-nets.js";

const GRAMMAR = "http://www.pnml.org/version-2009/grammar";
/** The body starts on line 3. */
const pnml = (body: string, type = "ptnet") =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<pnml xmlns="${GRAMMAR}/pnml"><net id="n" type="${GRAMMAR}/${type}"><page id="g">\n${body}\n</page></net></pnml>\n`;
const nodes = (marking = "<text>3</text>") =>
  `<place id="é"><initialMarking>${marking}</initialMarking></place><transition id="t"/>`;
const arc = (inside = "<inscription><text>2</text></inscription>", more = "") =>
  `<arc id="a" source="é" target="t" ${more}>${inside}</arc>`;
const PLAIN = pnml(`${nodes()}\n${arc()}`);
const utf16 = (text: string) => Buffer.from(text.replace("UTF-8", "UTF-16"), "utf16le");

test.each<[string, string | Uint8Array]>([
  ["the standard's form", PLAIN],
  ["a byte-order mark and CRLF", Buffer.from(`\ufeff${PLAIN.replaceAll("\n", "\r\n")}`)],
  ["UTF-16LE", utf16(`\ufeff${PLAIN}`)],
  ["UTF-16BE", utf16(`\ufeff${PLAIN}`).swap16()],
  ["UTF-16 with no mark", utf16(PLAIN)],
  ["UTF-8 that declares UTF-16", Buffer.from(PLAIN.replace("UTF-8", "utf-16"))],
  ["Latin-1", Buffer.from(PLAIN.replace("UTF-8", "ISO-8859-1"), "latin1")],
  ["a blank first line", `\n${PLAIN}`],
  ["a DOCTYPE", PLAIN.replace("<pnml", '<!DOCTYPE pnml SYSTEM "absent.dtd"><pnml')],
  ["a prefix", PLAIN.replace(/<(\/?)(?=\w)/g, "<$1p:").replace("xmlns=", "xmlns:p=")],
  ["no namespace and no page", `<pnml><net>${arc()}${nodes()}</net></pnml>`],
  ["CDATA, comments and padding", pnml(nodes("<text>\n <!-- 9 --><![CDATA[3]]> </text>") + arc())],
  ["parallel arcs", pnml(nodes() + arc("") + arc(""))],
  [
    "nested pages and a chain of references",
    pnml(`<page id="h"><referencePlace id="r2" ref="r1"/><referenceTransition id="u" ref="t"/><arc source="r2" target="u"/>
      <page id="i"><referencePlace id="r1" ref="é"/>${arc("")}</page></page>${nodes()}`),
  ],
  [
    "PIPE's labels",
    pnml(
      nodes("<value>Default,3</value>").replace("</place>", "<capacity><value>0</value></capacity></place>") +
        arc('<inscription><value>Default,2,Red,0</value></inscription><type value="normal"/>'),
    ),
  ],
  ["labels as attributes", pnml(`<place id="é" initialMarking="3"/><transition id="t"/>${arc("", 'weight="2"')}`)],
  [
    "ProM's final markings and a tool's own nodes",
    pnml(`${nodes()}${arc()}<finalmarkings><marking><place idref="é"><text>1</text></place></marking></finalmarkings>
      <toolspecific tool="x"><page><place id="ghost"/></page></toolspecific>`),
  ],
])("a net is read the same with %s", (_, input) => {
  expect(readPnml(input)).toMatchObject({ net: netOf({ é: 3 }, { t: [{ é: 2 }, {}] }), findings: [] });
});

const withLine4 = (line: string) => pnml(`${nodes()}\n${line}`);

test.each<[string, string, number, string | Uint8Array]>([
  ["a symmetric net", "coloured-net", 2, pnml(nodes(), "symmetricnet")],
  ["a high-level label", "coloured-net", 4, withLine4(arc("<hlinscription><text>1`x</text></hlinscription>"))],
  ["PIPE's colours", "coloured-net", 3, pnml(nodes("<value>Default,1,Red,2</value>"))],
  ["PIPE's inhibitor", "inhibitor-arc", 4, withLine4(arc('<type value="inhibitor"/>'))],
  ["an inhibitor by attribute", "inhibitor-arc", 4, withLine4(arc("", 'type="tapnInhibitor"'))],
  ["an inhibitor by element", "inhibitor-arc", 4, withLine4('<inhibitorArc source="é" target="t"/>')],
  [
    "an inhibitor in a tool's section",
    "inhibitor-arc",
    4,
    withLine4(arc("<toolspecific><type><text>inhibitor</text></type></toolspecific>")),
  ],
  ["an inhibitor by flag", "inhibitor-arc", 4, withLine4(arc("", 'inhibitor="true"'))],
  ["a reset arc", "special-arc", 4, withLine4(arc("<arctype><text>reset</text></arctype>"))],
  ["a capacity", "place-capacity", 4, withLine4('<place id="q"><capacity><value>2</value></capacity></place>')],
  ["a module's instance", "modular-net", 4, withLine4('<instance id="i" ref="m"/>')],
  ["a marking of 1.000", "bad-marking", 3, pnml(nodes("<text>1.000</text>"))],
  ["a marking too large to hold", "bad-marking", 3, pnml(nodes("<text>9007199254740993</text>"))],
  ["a marking in an unknown form", "bad-marking", 3, pnml(nodes("<token>3</token>"))],
  ["a weight of 0", "bad-weight", 4, withLine4(arc("<inscription><text>0</text></inscription>"))],
  ["a repeated id", "duplicate-id", 4, withLine4('<place\nid="t"/>')],
  ["a node with no id", "missing-id", 4, withLine4("<place/>")],
  ["an arc to nowhere", "dangling-arc", 4, withLine4('<arc source="t" target="x"/>')],
  ["an arc between places", "bad-arc", 4, withLine4('<arc source="é" target="é"/>')],
  [
    "a ring of references",
    "bad-reference",
    4,
    withLine4('<referencePlace id="x" ref="y"/><referencePlace id="y" ref="x"/>'),
  ],
  ["a reference to the other kind", "bad-reference", 4, withLine4('<referencePlace id="x" ref="t"/>')],
  [
    "an external entity",
    "xml-entities",
    2,
    PLAIN.replace("<pnml", '<!DOCTYPE pnml [<!ENTITY x SYSTEM "other.txt">]><pnml'),
  ],
  ["a file cut short", "bad-xml", 4, PLAIN.slice(0, PLAIN.indexOf("</arc>"))],
  ["an empty file", "no-net", 1, new Uint8Array()],
  ["other XML", "not-pnml", 1, "<svg/>"],
  ["no net", "no-net", 1, "<pnml/>"],
  ["endless nesting", "too-deep", 4, withLine4("<page>".repeat(1000))],
  ["Latin-1 that declares UTF-8", "bad-encoding", 3, Buffer.from(PLAIN, "latin1")],
  ["a file over the limit", "file-too-large", 1, new Uint8Array(PNML_MAX_BYTES + 1)],
])("%s is refused as %s, at its line", (_, code, line, input) => {
  expect(readPnml(input)).toMatchObject({ ok: false, findings: [{ code, line, severity: "error" }] });
});

test.each([
  ["several-nets", PLAIN.replace("</pnml>", '<net><place id="other"/></net></pnml>')],
  [
    "timing-ignored",
    PLAIN.replace('<transition id="t"/>', '<transition id="t"><delay><interval/></delay></transition>'),
  ],
  ["foreign-node", PLAIN.replace("</page>", '<place xmlns="urn:maps" id="paris"/></page>')],
  ["unknown-net-type", PLAIN.replace("ptnet", "timenet")],
  [
    "details-ignored",
    PLAIN.replace("</place>", '<toolspecific tool="brunch"><json>{"id":1}</json></toolspecific></place>'),
  ],
])("what is left unread is told as %s", (code, input) => {
  expect(readPnml(input)).toMatchObject({
    net: netOf({ é: 3 }, { t: [{ é: 2 }, {}] }),
    findings: [{ code, severity: "warning" }],
  });
});

test("all findings come at once, and a flood of one kind is counted", () => {
  const { findings } = readPnml(pnml(`${"<place/>\n".repeat(80)}<arc source="x" target="y"/>`));
  expect(findings.slice(50).map(({ message }) => message)).toEqual([
    "30 more like this, the last here.",
    'This arc\'s source, "x", is not in the net.',
    'This arc\'s target, "y", is not in the net.',
  ]);
});

test("nodes' names come beside the net", () => {
  expect(readPnml(pnml('<place id="n1"><name><text>Ready</text></name></place>'))).toMatchObject({
    names: new Map([["n1", "Ready"]]),
  });
});
