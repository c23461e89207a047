import type { Arc, Net, Place, Transition } from "../net.js";
import { decode } from "./decode.js";
import type { Details } from "./details.js";
import { type Drawing, type DrawnNode, readDrawing } from "./drawing.js";
import { Findings, type PnmlFinding, quoted } from "./finding.js";
import { resolveReferences } from "./references.js";

/** A PNML file: its net and any warnings, or everything that is wrong with it. */
export type PnmlNet =
  | {
      readonly ok: true;
      readonly net: Net;
      /** The names that the file gives to nodes, by id, where they differ from it. */
      readonly names: ReadonlyMap<string, string>;
      readonly findings: readonly PnmlFinding[];
    }
  | { readonly ok: false; readonly findings: readonly PnmlFinding[] };

/** For each transition, the weight to or from each place. */
type Weights = Map<DrawnNode, Map<DrawnNode, number>>;

/** Reads a place/transition net from PNML. Anything that would need another firing rule is refused by name. */
export function readPnml(input: string | Uint8Array): PnmlNet {
  const findings = new Findings();
  const text = decode(input, findings);
  const drawing = text === undefined ? undefined : readDrawing(text, findings);
  const weights = drawing && joinArcs(drawing, findings);
  if (!weights || findings.failed) return { ok: false, findings: findings.list() };

  const nodes = [...drawing.nodes.values()].filter(({ ref }) => ref === undefined);
  const detailed = idsAreDistinct(nodes, findings);
  const detailsOf = (node: DrawnNode): Details => (detailed && node.details) || { id: node.id };
  const arcs = (side: Weights, node: DrawnNode): Arc[] =>
    Array.from(side.get(node) ?? [], ([place, weight]) => ({ place: detailsOf(place).id, weight }));
  const places: Place[] = [];
  const transitions: Transition[] = [];
  const names = new Map<string, string>();
  for (const node of nodes) {
    const details = detailsOf(node);
    const { id, unit } = details;
    if (node.name !== "" && node.name !== id) names.set(id, node.name);
    if (node.kind === "place") places.push({ id, initial: node.initial, ...(unit === undefined ? {} : { unit }) });
    else
      transitions.push({
        priority: 0,
        ...details,
        inputs: arcs(weights.inputs, node),
        outputs: arcs(weights.outputs, node),
      });
  }
  if (nodes.length === 0) findings.warn(1, "empty-net", "The net has no places and no transitions.");
  return { ok: true, net: { format: 1, places, transitions }, names, findings: findings.list() };
}

/** Parallel arcs add up, as they do when pages are flattened. */
function joinArcs(drawing: Drawing, findings: Findings): { inputs: Weights; outputs: Weights } {
  const real = resolveReferences(drawing, findings);
  const inputs: Weights = new Map();
  const outputs: Weights = new Map();
  for (const { source, target, weight, line } of drawing.arcs) {
    for (const [end, id] of Object.entries({ source, target })) {
      if (real.has(id)) continue;
      const message = id === "" ? `This arc has no ${end}.` : `This arc's ${end}, ${quoted(id)}, is not in the net.`;
      findings.error(line, "dangling-arc", message, "Give the id of a place or a transition.");
    }
    const from = real.get(source);
    const to = real.get(target);
    if (!from || !to) continue;
    if (from.kind === to.kind) {
      const message = `This arc joins two ${from.kind}s, ${quoted(source)} and ${quoted(target)}.`;
      findings.error(line, "bad-arc", message, "An arc joins a place and a transition.");
      continue;
    }
    const [side, transition, place] = from.kind === "place" ? [inputs, to, from] : [outputs, from, to];
    const ofTransition = side.get(transition) ?? new Map<DrawnNode, number>();
    const sum = (ofTransition.get(place) ?? 0) + weight;
    side.set(transition, ofTransition.set(place, sum));
    if (!Number.isSafeInteger(sum)) {
      findings.error(line, "bad-weight", "Parallel arcs add up to more than can be counted exactly.", "Lower them.");
    }
  }
  return { inputs, outputs };
}

/** An editor that copies a node copies Brunch's section too, and then only the XML ids tell the two apart. */
function idsAreDistinct(nodes: readonly DrawnNode[], findings: Findings): boolean {
  const seen = { place: new Set<string>(), transition: new Set<string>() };
  for (const node of nodes) {
    const { id } = node.details ?? node;
    if (seen[node.kind].has(id)) {
      findings.warn(node.line, "details-ignored", `Two ${node.kind}s claim to be ${quoted(id)}, so XML ids are used.`);
      return false;
    }
    seen[node.kind].add(id);
  }
  return true;
}
