import type { Drawing, DrawnNode } from "./drawing.js";
import { type Findings, quoted } from "./finding.js";

/** The real place or transition behind each id. A broken reference is reported once, and maps to undefined. */
export function resolveReferences({ nodes }: Drawing, findings: Findings): Map<string, DrawnNode | undefined> {
  const real = new Map<string, DrawnNode | undefined>();
  const refuse = ({ id, line, kind }: DrawnNode, fault: string): undefined => {
    findings.error(line, "bad-reference", `The reference ${quoted(id)} ${fault}.`, `Have it refer to a ${kind}.`);
    return undefined;
  };
  for (const start of nodes.values()) {
    const chain = new Set<DrawnNode>();
    let node: DrawnNode | undefined = start;
    while (node?.ref !== undefined && !real.has(node.id)) {
      chain.add(node);
      const next: DrawnNode | undefined = nodes.get(node.ref);
      if (next?.kind !== node.kind) node = refuse(node, `is to ${quoted(node.ref)}, which is not a ${node.kind}`);
      else node = chain.has(next) ? refuse(node, "leads back to itself") : next;
    }
    const end = node?.ref === undefined ? node : real.get(node.id);
    real.set(start.id, end);
    for (const { id } of chain) real.set(id, end);
    if (end && start.initial > 0 && start.initial !== end.initial) {
      const message = `The reference ${quoted(start.id)} has a marking that differs from its place's.`;
      findings.error(start.line, "bad-marking", message, `Mark only ${quoted(end.id)}.`);
    }
  }
  return real;
}
