import { childOf, type Element } from "./elements.js";
import { type Findings, quoted } from "./finding.js";

/** A label's text. The standard puts it in `<text>`, older tools in `<value>`, and some in an attribute or bare. */
export const textOf = (label: Element): string =>
  ((childOf(label, "text") ?? childOf(label, "value"))?.text ?? label.attributes.get("value") ?? label.text).trim();

/** Every value that a node gives under one of these names, as a label or as an attribute. */
export function valuesOf(node: Element, names: readonly string[]): { text: string; line: number; label?: Element }[] {
  return names.flatMap((name) => {
    const attribute = node.attributes.get(name);
    return [
      ...node.children
        .filter((label) => label.name === name && !label.foreign)
        .map((label) => ({ text: textOf(label), line: label.line, label })),
      ...(attribute === undefined ? [] : [{ text: attribute.trim(), line: node.line }]),
    ];
  });
}

export const describe = ({ name, attributes }: Element): string => {
  const [id = "", source = "", target = ""] = ["id", "source", "target"].map((key) => attributes.get(key));
  return attributes.has("source") ? `arc from ${quoted(source)} to ${quoted(target)}` : `${name} ${quoted(id)}`;
};

const COUNTS = {
  marking: { names: ["initialmarking", "marking"], least: 0, code: "bad-marking", what: "initial marking" },
  weight: { names: ["inscription", "weight"], least: 1, code: "bad-weight", what: "weight" },
} as const;

/** A place's tokens or an arc's weight. It is the default only when the file says nothing. */
export function countOf(node: Element, kind: keyof typeof COUNTS, findings: Findings): number {
  const { names, least, code, what } = COUNTS[kind];
  let count: number | undefined;
  for (const { text, line, label } of valuesOf(node, names)) {
    const unread = label?.children.find(({ name }) => !["text", "value", "toolspecific"].includes(name));
    if (text === "" && !unread) continue;
    // PIPE lists each kind of token and its count: "Default,2".
    const kinds = /^\p{L}[^,]*,\s*\d+\s*(,|$)/u.test(text) ? text.split(",") : undefined;
    const others = kinds?.slice(2).some((part, index) => index % 2 === 1 && part.trim() !== "0");
    if (others || text.includes("`") || (kinds && kinds[0] !== "Default" && !/^black$/i.test(kinds[0] ?? ""))) {
      refuseColours(line, `The ${what} of the ${describe(node)} is ${quoted(text)}`, findings);
      continue;
    }
    const digits = (kinds?.[1] ?? text).trim();
    // "1.000" is a thousand in much of the world, so only ".0" is let by.
    const value = /^\+?\d+(\.0)?$/.test(digits) ? Number(digits) : Number.NaN;
    if (!Number.isSafeInteger(value) || value < least) {
      const found = text === "" ? `a <${unread?.name}>` : quoted(text);
      const hint = `Give a whole number from ${least} to ${Number.MAX_SAFE_INTEGER}, in digits alone.`;
      findings.error(line, code, `The ${what} of the ${describe(node)} is ${found}.`, hint);
    } else if (count !== undefined && count !== value) {
      findings.error(line, code, `The ${what} of the ${describe(node)} is both ${count} and ${value}.`, "Keep one.");
    } else count = value;
  }
  return count ?? least;
}

/** Said once, as every node of such a net would say it again. */
export function refuseColours(line: number, evidence: string, findings: Findings): void {
  if (findings.has("coloured-net")) return;
  const message = `${evidence}: this is a coloured (high-level) net, and only place/transition nets are read.`;
  findings.error(line, "coloured-net", message, "Unfold it to a place/transition net, and export that.");
}
