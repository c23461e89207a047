import { childOf, type Element } from "./elements.js";
import { type Findings, quoted } from "./finding.js";
import { describe, refuseColours, textOf, valuesOf } from "./labels.js";

const COLOURED_TYPE = /symmetric|high-?level|hlpn|hlnet|hlcore|colou?r|\bcpn\b/i;
const PLAIN_TYPE = /^$|pt-?net|p\/t|core-?model|inhibitor|reset/i;
const COLOURED_LABELS = new Set(["hlinitialmarking", "hlinscription", "hlmarking", "condition", "structure"]);
const PLAIN_ARC = /^(normal|standard|regular|ordinary|default|)$/i;
const SPECIAL_ARC = /^(inhibitor|inhibit|reset|read|test)(-?arc)?$/i;
const TIMING = ["delay", "rate", "timed", "interval", "invariant", "priority"];

/** Refuses a coloured net by its type. A type that is merely unknown is read, with a warning. */
export function checkNetType({ attributes, line }: Element, findings: Findings): void {
  const type = attributes.get("type")?.trim() ?? "";
  if (COLOURED_TYPE.test(type)) refuseColours(line, `The net's type is ${quoted(type)}`, findings);
  else if (!PLAIN_TYPE.test(type)) {
    findings.warn(line, "unknown-net-type", `The net's type is ${quoted(type)}. It is read as a place/transition net.`);
  }
}

/** Refuses whatever on a node changes the firing rule, since ignoring it would answer for another net. */
export function checkNode(node: Element, findings: Findings): void {
  for (const label of node.children) {
    const sorted = label.name === "type" && childOf(label, "structure") !== undefined;
    if (sorted || (COLOURED_LABELS.has(label.name) && (label.children.length > 0 || textOf(label) !== ""))) {
      refuseColours(label.line, `The ${describe(node)} has a <${label.name}>`, findings);
    }
  }
  for (const { text, line } of valuesOf(node, ["capacity"])) {
    if (/^(0|-1|inf(inity)?|)$/i.test(text)) continue;
    const message = `The ${describe(node)} has a capacity of ${quoted(text)}, which a place/transition net cannot express.`;
    findings.error(line, "place-capacity", message, "Model the free room as a second place.");
  }
  for (const { text, line } of valuesOf(node, ["guard"])) {
    if (!/^(true|)$/i.test(text)) refuseColours(line, `The ${describe(node)} has a guard`, findings);
  }
  if (node.name === "arc") checkArcKind(node, findings);
  else if (!findings.has("timing-ignored")) {
    // PIPE writes a rate and a priority of 1, and "false", on every plain transition.
    const timing = valuesOf(node, TIMING).find(({ text, label }) =>
      text === "" ? label?.children.some(({ name }) => name !== "text") : !/^([01](\.0)?|false|< inf)$/.test(text),
    );
    const message = "Times, rates and priorities are ignored: any enabled transition may fire.";
    if (timing) findings.warn(timing.line, "timing-ignored", message);
  }
}

/** Refuses a child of a page that is no standard node, but is part of the net's behaviour. */
export function checkStranger(element: Element, findings: Findings): void {
  const { name, line, attributes, foreign } = element;
  if (name.endsWith("arc") || (attributes.has("source") && attributes.has("target"))) {
    if (foreign && name === "arc") findings.warn(line, "foreign-node", "An <arc> of another namespace is ignored.");
    else refuseArc(element, name.replace(/-?arc$/, ""), findings);
  } else if (foreign && (name === "place" || name === "transition" || name === "page")) {
    findings.warn(line, "foreign-node", `A <${name}> of another namespace is ignored.`);
  } else if (name === "instance") {
    findings.error(line, "modular-net", "This is an instance of a module, which is not read.", "Flatten the net.");
  }
}

function checkArcKind(arc: Element, findings: Findings): void {
  const stated = valuesOf(arc, ["type", "arctype", "kind"]).find(({ text }) => !PLAIN_ARC.test(text))?.text;
  const kind = stated ?? specialKindsIn(arc)[0];
  if (kind !== undefined) refuseArc(arc, kind.toLowerCase(), findings);
}

/** Some tools give an arc's kind only by a flag, or deep in their own section. */
function specialKindsIn(element: Element): string[] {
  const said = [[element.name, textOf(element)] as const, ...element.attributes];
  const kinds = said.flatMap(([name, value]) => {
    if (SPECIAL_ARC.test(name)) return /^(false|0)$/i.test(value) ? [] : [name];
    return name.endsWith("type") && SPECIAL_ARC.test(value) ? [value] : [];
  });
  return [...kinds, ...element.children.flatMap(specialKindsIn)];
}

function refuseArc(arc: Element, kind: string, findings: Findings): void {
  const inhibits = kind.includes("inhibit");
  const what = inhibits ? "an inhibitor arc" : `of the kind ${quoted(kind)}`;
  const hint = inhibits
    ? "If the place is bounded, test a complementary place with ordinary arcs."
    : /read|test/.test(kind)
      ? "Use one ordinary arc each way."
      : "Model it with ordinary arcs.";
  const message = `The ${describe(arc)} is ${what}, which a place/transition net does not have.`;
  findings.error(arc.line, inhibits ? "inhibitor-arc" : "special-arc", message, hint);
}
