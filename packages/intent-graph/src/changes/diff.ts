import { checkEdges } from "../check-edges.js";
import type { Graph } from "../graph.js";
import { CODE_PREFIXES } from "../item-kinds.js";
import type { Edge, Item, Spec, Task } from "../spec.js";
import type { Change, ChangeProblem, Details, Diff } from "./change.js";
import { edgeKey, type Overlay, overlay } from "./overlay.js";

/** What changes would do, and the code that each `ref` would get; or all that is wrong with them. */
export type DiffResult =
  | { readonly ok: true; readonly diff: Diff; readonly codes: ReadonlyMap<string, string> }
  | { readonly ok: false; readonly problems: readonly ChangeProblem[] };

/** The most changes in a changeset, and the most characters in an item. */
export const CHANGE_LIMITS = Object.freeze({ changes: 20_000, content: 100_000 });

type Problem = Omit<ChangeProblem, "index">;

interface Work {
  readonly graph: Overlay;
  readonly codes: Map<string, string>;
  readonly source: Item["source"];
}

/** Tries changes on a graph, in order, and leaves it as it is. `source` is that of new items which name none. */
export function diffOf(base: Graph, changes: readonly Change[], source: Item["source"]): DiffResult {
  if (changes.length > CHANGE_LIMITS.changes) {
    const message = `There are ${changes.length} changes, and the limit is ${CHANGE_LIMITS.changes}.`;
    return { ok: false, problems: [{ index: 0, code: "too-many-changes", message, hint: "Make several changesets." }] };
  }
  const work: Work = { graph: overlay(base), codes: new Map(), source };
  const problems = changes.flatMap((change, index) => {
    const problem = make(change, work);
    return problem ? { index, ...problem } : [];
  });
  return problems.length > 0 ? { ok: false, problems } : { ok: true, diff: work.graph.diff(), codes: work.codes };
}

function make(change: Change, work: Work): Problem | undefined {
  const { graph, codes, source } = work;
  if (change.op === "link" || change.op === "unlink") return relink(change, work);
  if (change.op === "add") {
    const { ref, kind, content } = change;
    if (ref !== undefined && (codes.has(ref) || graph.item(ref)))
      return {
        code: "duplicate-ref",
        message: `The ref "${ref}" already names an item.`,
        hint: 'Use one such as "new-1".',
      };
    const code = `${CODE_PREFIXES[kind]}${graph.lastNumber(kind) + 1}`;
    if (ref !== undefined) codes.set(ref, code);
    return put({ code, kind, content, source, ...detailsOf(change) }, graph);
  }
  const name = change.code;
  const old = graph.item(codes.get(name) ?? name);
  if (!old)
    return { code: "unknown-item", message: `${JSON.stringify(name)} is not in the spec.`, hint: "Correct the code." };
  if (change.op === "remove") {
    graph.remove(old.code);
    return undefined;
  }
  const { content = old.content } = change;
  // What was finished was the old wording, and the old quote vouches for nothing else.
  const { done: _done, quote: _quote, ...reworded } = old;
  return put({ ...(content === old.content ? old : reworded), content, ...detailsOf(change) }, graph);
}

/** Picked by name, since a change that came as JSON may hold other keys, such as `code` or `kind`. */
const detailsOf = ({ checkability, polarity, quote, source, done }: Details) =>
  defined({ checkability, polarity, quote, source, done });

function put(item: Item, graph: Overlay): Problem | undefined {
  const { code, kind, content, checkability, polarity } = item;
  graph.put(item);
  const bad = (fault: string, hint: string): Problem => ({ code: "bad-item", message: `${code} ${fault}.`, hint });
  if (content.trim() === "") return bad("would be empty", "Give it content, or remove it.");
  if (content.length > CHANGE_LIMITS.content)
    return bad(`would be over ${CHANGE_LIMITS.content} characters`, "Split it.");
  if (checkability && kind !== "criterion" && kind !== "invariant")
    return bad("has a checkability, which only a criterion or an invariant may have", "Drop its checkability.");
  return polarity && kind !== "example"
    ? bad("has a polarity, which only an example may have", "Drop its polarity.")
    : undefined;
}

function relink(change: Extract<Change, { op: "link" | "unlink" }>, { graph, codes }: Work): Problem | undefined {
  const { op, from, to, relation } = change;
  const grounds = change.op === "link" && defined({ basis: change.basis, quote: change.quote });
  const edge: Edge = { from: codes.get(from) ?? from, to: codes.get(to) ?? to, relation, ...grounds };
  const [problem] = checkEdges(
    [edge.from, edge.to].flatMap((code) => graph.item(code) ?? []),
    [edge],
  );
  if (problem) return { code: problem.code, message: problem.message, hint: problem.hint };
  const old = graph.edge(edge);
  if (op === "unlink" && !old)
    return {
      code: "unknown-edge",
      message: `"${edgeKey(edge)}" is not in the spec.`,
      hint: "Correct it, or drop the change.",
    };
  if (!old) graph.link(edge);
  else if (op === "unlink") graph.unlink(old);
  return undefined;
}

const defined = <Value extends object>(value: Value): { [Key in keyof Value]?: Exclude<Value[Key], undefined> } =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as never;

/** A spec as a diff leaves it. New items go last, and no task cites an item that is gone. */
export function withDiff(spec: Spec, { items, linked, unlinked }: Diff): Spec {
  const byCode = new Map(spec.items.map((item) => [item.code, item]));
  for (const { code, after } of items) {
    if (after) byCode.set(code, after);
    else byCode.delete(code);
  }
  const gone = new Set(unlinked.map(edgeKey));
  return {
    ...spec,
    items: [...byCode.values()],
    edges: [...spec.edges.filter((edge) => !gone.has(edgeKey(edge))), ...linked],
    tasks: spec.tasks.map((task) => citingOnly(task, (code) => byCode.has(code))),
  };
}

/** A task that cites only the items that still stand. */
export const citingOnly = ({ criteria, ...task }: Task, stands: (code: string) => boolean): Task => ({
  ...task,
  requirements: task.requirements.filter(stands),
  ...(criteria?.some(stands) && { criteria: criteria.filter(stands) }),
});
