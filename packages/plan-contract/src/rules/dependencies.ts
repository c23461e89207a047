import { didYouMean, type DocumentPath, nearest, printable, quote } from "@brunchkit/documents/internal";
import { cycles } from "../graph/cycles.js";
import type { WaitNode } from "../graph/wait-graph.js";
import type { Plan } from "../plan.js";
import { error, type Rule, subject, UNIT_LISTS } from "./rule.js";

const ACROSS_KINDS = {
  slice: {
    fact: "is an epic, and a slice can depend only on slices",
    hint: "Name the slices that it needs, or add that epic to the depends_on of this slice's epic.",
  },
  epic: {
    fact: "is a slice, and an epic can depend only on epics",
    hint: "Name that slice's epic, or move the dependency to the slices that need it.",
  },
};

export const unresolvedDependency: Rule = function* ({ plan, sliceIds, epicIds }) {
  for (const [kind, list] of UNIT_LISTS) {
    const [peers, others] = kind === "slice" ? [sliceIds, epicIds] : [epicIds, sliceIds];
    for (const [index, { id, depends_on }] of plan[list].entries()) {
      const reported = new Set<string>();
      for (const [position, needed] of depends_on.entries()) {
        if (needed === "" || (needed !== id && peers.has(needed)) || reported.has(needed)) continue;
        reported.add(needed);
        const path = [list, index, "depends_on", position];
        const opening = `${subject(kind, id)} depends on`;
        if (needed === id) {
          yield error("self-dependency", path, `${opening} itself.`, `Remove ${quote(id)} from its depends_on.`);
        } else if (others.has(needed)) {
          const { fact, hint } = ACROSS_KINDS[kind];
          yield error("dangling-dependency", path, `${opening} ${quote(needed)}, which ${fact}.`, hint);
        } else {
          const candidates = [...peers.keys()].filter((each) => each !== id);
          const hint = `${didYouMean(nearest(needed, candidates))}Add the ${kind} ${quote(needed)}, or drop the dependency.`;
          yield error("dangling-dependency", path, `${opening} ${quote(needed)}, which is not in the plan.`, hint);
        }
      }
    }
  }
};

export const dependencyCycle: Rule = function* ({ plan, graph }) {
  for (const numbers of cycles(graph.waitsFor)) {
    const cycle = numbers.map(graph.node);
    const names = cycle.flatMap((node, step) => stepName(plan, node, cycle[step + 1]) ?? []);
    const throughEpics = cycle.some(({ kind }) => kind !== "slice");
    const background = "An epic waits for its slices, and a slice for the epics that its epic depends on. ";
    yield error(
      "dependency-cycle",
      firstWrittenEdge(plan, cycle),
      `Each of these waits for the next, so none can start: ${names.join(" → ")}.`,
      throughEpics
        ? `${background}Drop one of these dependencies, or move a slice to another epic.`
        : "Drop one of these dependencies, or move what the slices share into a slice of its own.",
    );
  }
};

const idOf = (plan: Plan, { kind, index }: WaitNode): string =>
  (kind === "slice" ? plan.slices : plan.epics)[index]?.id ?? "";

/** An epic's start is not something that its author wrote, so it is shown as a note on the slice that waits for it. */
function stepName(plan: Plan, node: WaitNode, next: WaitNode | undefined): string | undefined {
  if (node.kind === "start") return undefined;
  const id = printable(idOf(plan, node));
  if (node.kind === "epic") return `epic ${id}`;
  return next?.kind === "start" ? `${id} (in epic ${printable(idOf(plan, next))})` : id;
}

function firstWrittenEdge(plan: Plan, cycle: readonly WaitNode[]): DocumentPath {
  for (const [step, node] of cycle.entries()) {
    const next = cycle[step + 1];
    if (!next || node.kind === "epic" || next.kind === "start") continue;
    const list = node.kind === "slice" ? "slices" : "epics";
    return [list, node.index, "depends_on", plan[list][node.index]?.depends_on.indexOf(idOf(plan, next)) ?? 0];
  }
  return ["slices"];
}
