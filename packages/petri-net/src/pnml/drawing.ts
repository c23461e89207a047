import { type Details, detailsOf } from "./details.js";
import { childOf, type Element, visitElements } from "./elements.js";
import { checkNetType, checkNode, checkStranger } from "./extensions.js";
import { type Findings, quoted } from "./finding.js";
import { countOf, textOf } from "./labels.js";

/** A net as its file draws it: nodes by their XML ids, from all pages, and arcs that are not yet joined to them. */
export interface Drawing {
  readonly nodes: Map<string, DrawnNode>;
  readonly arcs: DrawnArc[];
}

export interface DrawnNode {
  readonly id: string;
  readonly kind: "place" | "transition";
  readonly line: number;
  /** For a reference node, the node that it stands for. */
  readonly ref: string | undefined;
  readonly name: string;
  readonly initial: number;
  readonly details: Details | undefined;
}

interface DrawnArc {
  readonly source: string;
  readonly target: string;
  readonly weight: number;
  readonly line: number;
}

const NODE = /^(reference)?(place|transition)$/;

/** Gathers the first net of a document. */
export function readDrawing(text: string, findings: Findings): Drawing | undefined {
  const drawing: Drawing = { nodes: new Map(), arcs: [] };
  let first: Element | undefined;
  const whole = visitElements(text, findings, (element, containers) => {
    const { name, line, foreign, attributes } = element;
    const net = containers.findLast((container) => container.name === "net");
    if (name === "net" && !foreign) {
      if (!first) checkNetType((first = element), findings);
      else findings.warn(line, "several-nets", "The file has more than one net, and only the first is read.");
    } else if (!net) {
      if (name !== "arc" && !NODE.test(name)) return;
      findings.error(line, "outside-net", `This <${name}> is outside any <net>.`, "Move it into the net's page.");
    } else if (net !== first) return;
    else if (foreign || (name !== "arc" && !NODE.test(name))) checkStranger(element, findings);
    else {
      checkNode(element, findings);
      if (name !== "arc") return addNode(drawing, element, findings);
      const source = attributes.get("source")?.trim() ?? "";
      const target = attributes.get("target")?.trim() ?? "";
      drawing.arcs.push({ source, target, weight: countOf(element, "weight", findings), line });
    }
  });
  if (whole && !first) findings.error(1, "no-net", "The file has no <net>.", "Export the net as PNML.");
  return whole ? drawing : undefined;
}

function addNode({ nodes }: Drawing, element: Element, findings: Findings): void {
  const { name, line, attributes } = element;
  const id = attributes.get("id")?.trim() ?? "";
  if (id === "") return findings.error(line, "missing-id", `This <${name}> has no id.`, "Give it one.");
  const earlier = nodes.get(id);
  if (earlier) {
    const message = `The id ${quoted(id)} is already that of the ${earlier.kind} on line ${earlier.line}.`;
    return findings.error(line, "duplicate-id", message, "Give each node its own id.");
  }
  const details = detailsOf(element);
  if (details === "damaged") {
    findings.warn(line, "details-ignored", `Brunch's section of ${quoted(id)} cannot be read, and is ignored.`);
  }
  const label = childOf(element, "name");
  const kind = name.endsWith("place") ? "place" : "transition";
  nodes.set(id, {
    id,
    kind,
    line,
    ref: name === kind ? undefined : (attributes.get("ref")?.trim() ?? ""),
    name: label ? textOf(label) : (attributes.get("name") ?? ""),
    initial: kind === "place" ? countOf(element, "marking", findings) : 0,
    details: details === "damaged" ? undefined : details,
  });
}
