import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  type Change,
  CHANGE_LIMITS,
  checkEdges,
  diffOf,
  type Edge,
  type Graph,
  graphOf,
  type Item,
  type Spec,
  withDiff,
} from "../src/index.js";
import { chainOf, edge, item, source, specOf } from "./specs.js";

const base = specOf(
  [item("R1", { done: true, quote: "q" }), "R4", "AC1", "EX1"],
  ["AC1 verifies R1", "EX1 verifies AC1", "R4 refines R1"],
);
const tried = (changes: readonly Change[], spec = base) => diffOf(graphOf(spec), changes, source);
function diff(changes: readonly Change[], spec = base) {
  const result = tried(changes, spec);
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.diff;
}
const words = ({ from, relation, to }: Edge) => `${from} ${relation} ${to}`;
const sorted = (edges: readonly Edge[]) => edges.toSorted((a, b) => (words(a) < words(b) ? -1 : 1));

/** The oracle: each change made on plain lists. It stops at the first that cannot be made, and gives its index. */
function replay(spec: Spec, changes: readonly Change[]): { items: Item[]; edges: Edge[] } | number {
  let items = [...spec.items];
  let edges = [...spec.edges];
  const ever = items.map(({ code }) => code);
  const refs: Record<string, string> = {};
  const find = (name: string) => items.find(({ code }) => code === (refs[name] ?? name));
  for (const [index, change] of changes.entries()) {
    if (change.op === "add") {
      if (change.content === " " || (change.ref && change.ref in refs)) return index;
      const prefix = change.kind === "requirement" ? "R" : "AC";
      const numbers = ever.filter((code) => code.startsWith(prefix)).map((code) => Number(/\d+/.exec(code)));
      const code = `${prefix}${Math.max(0, ...numbers) + 1}`;
      ever.push(code);
      if (change.ref) refs[change.ref] = code;
      items.push({ code, kind: change.kind, content: change.content, source });
    } else if (change.op === "edit" || change.op === "remove") {
      const old = find(change.code);
      if (!old) return index;
      if (change.op === "remove") {
        items = items.filter((each) => each !== old);
        edges = edges.filter(({ from, to }) => from !== old.code && to !== old.code);
        continue;
      }
      if (change.content === " ") return index;
      const { code, kind } = old;
      const kept =
        change.content && change.content !== old.content ? { code, kind, source, content: change.content } : old;
      items[items.indexOf(old)] = { ...kept, ...(change.quote && { quote: change.quote }) };
    } else {
      const from = find(change.from);
      const to = find(change.to);
      if (!from || !to || from === to) return index;
      const checks =
        from.kind === "example" ? to.kind !== "example" : from.kind === "criterion" && to.kind === "requirement";
      if (change.relation === "verifies" && !checks) return index;
      const ends = { from: from.code, to: to.code, relation: change.relation };
      const old = edges.find((each) => words(each) === words(ends));
      if (change.op === "unlink" && !old) return index;
      if (change.op === "unlink") edges = edges.filter((each) => each !== old);
      else if (!old) edges.push({ ...ends, ...(change.basis && { basis: change.basis }) });
    }
  }
  return { items, edges };
}

const name = fc.constantFrom("R1", "R4", "R5", "AC1", "EX1", "x", "y");
const content = fc.constantFrom("a", "b", "c", " ");
const ends = fc.oneof(
  fc.constantFrom(...base.edges),
  fc.record({ from: name, to: name, relation: fc.constantFrom("verifies", "refines") }),
);
const anyChange: fc.Arbitrary<Change> = fc.oneof(
  fc.record({
    op: fc.constant("add"),
    kind: fc.constantFrom("requirement", "criterion"),
    content,
    ref: fc.constantFrom("x", "y", undefined),
  }),
  fc.record({
    op: fc.constant("edit"),
    code: name,
    content: fc.option(content, { nil: undefined }),
    quote: fc.constantFrom("q", undefined),
  }),
  fc.record({ op: fc.constant("remove"), code: name }),
  fc.tuple(ends, fc.constantFrom("stated", undefined)).map(([each, basis]): Change => ({ op: "link", ...each, basis })),
  ends.map((each): Change => ({ op: "unlink", ...each })),
);
const anyChanges = fc.array(anyChange, { maxLength: 30, size: "max" });

describe("a changeset", () => {
  it("has the effect of its changes made one by one, and its diff holds nothing more", () => {
    fc.assert(
      fc.property(anyChanges, (all) => {
        const changes: Change[] = [];
        for (const change of all) if (typeof replay(base, [...changes, change]) !== "number") changes.push(change);
        const expected = replay(base, changes) as Exclude<ReturnType<typeof replay>, number>;
        const made = diff(changes);
        const after = withDiff(base, made);
        expect(after.items).toEqual(expected.items);
        expect(sorted(after.edges)).toEqual(sorted(expected.edges));
        expect(checkEdges(after.items, after.edges)).toEqual([]);

        const without = (some: readonly Edge[], others: readonly Edge[]) =>
          sorted(some.filter((a) => !others.some((b) => words(a) === words(b) && a.basis === b.basis)));
        expect(sorted(made.linked)).toEqual(without(expected.edges, base.edges));
        expect(sorted(made.unlinked)).toEqual(without(base.edges, expected.edges));
        for (const entry of made.items) {
          expect(entry.before).toEqual(base.items.find(({ code }) => code === entry.code));
          expect(entry.after).not.toEqual(entry.before);
        }
      }),
      { seed: 7, numRuns: 1000 },
    );
  });

  it("is refused at the first change that cannot be made, and leaves the graph alone", () => {
    const graph = graphOf(base);
    const before = structuredClone(base);
    fc.assert(
      fc.property(anyChanges, (changes) => {
        const result = diffOf(graph, changes, source);
        const expected = replay(base, changes);
        expect(result.ok ? undefined : result.problems[0]?.index).toBe(
          typeof expected === "number" ? expected : undefined,
        );
      }),
      { seed: 8, numRuns: 500 },
    );
    expect([base, graph.edgesOf("R1")]).toEqual([before, [before.edges[0], before.edges[2]]]);
  });

  it("gives the code of each ref, and none that was ever given", () => {
    const graph: Graph = { ...graphOf(base), lastNumber: () => 9 };
    const result = diffOf(graph, [{ op: "add", kind: "goal", content: "a", ref: "new" }], source);
    expect(result.ok && [...result.codes]).toEqual([["new", "G10"]]);
  });

  it("reports every problem", () => {
    const result = tried([
      { op: "add", kind: "goal", content: "a", ref: "R1" },
      { op: "edit", code: "R9" },
      { op: "edit", code: "R1", polarity: "negative" },
      { op: "edit", code: "EX1", checkability: "manual" },
      { op: "edit", code: "AC1", content: "a".repeat(CHANGE_LIMITS.content + 1) },
      { op: "link", ...edge("R1 verifies AC1") },
      { op: "unlink", ...edge("AC1 verifies R4") },
    ]);
    expect(!result.ok && result.problems.map(({ code }) => code).join(" ")).toBe(
      "duplicate-ref unknown-item bad-item bad-item bad-item relation-not-allowed unknown-edge",
    );
  });

  it("is bounded", () => {
    const changes = Array.from({ length: CHANGE_LIMITS.changes }, (): Change => ({
      op: "add",
      kind: "goal",
      content: "a",
    }));
    expect(diff(changes).items).toHaveLength(CHANGE_LIMITS.changes);
    expect(tried([...changes, changes[0]!])).toMatchObject({ problems: [{ code: "too-many-changes" }] });
  });

  it("is empty when it says what is so already", () => {
    expect(
      diff([
        { op: "edit", code: "R4", done: false, source: { line: 1, file: "spec.md" } },
        { op: "unlink", ...edge("R4 refines R1") },
        { op: "link", ...edge("R4 refines R1") },
      ]),
    ).toEqual({ items: [], linked: [], unlinked: [] });
  });

  it("takes no code or kind from a stray key", () => {
    const changes = [
      { op: "add", kind: "goal", content: "a", code: "R1" },
      { op: "edit", code: "R4", content: "b", kind: "goal" },
    ] as const;
    expect(diff(changes).items.map(({ after }) => after)).toEqual([item("G1"), item("R4", { content: "b" })]);
  });

  it("leaves no task citing what it removes", () => {
    const task = { id: "1", title: "Do", depends_on: [], done: false };
    const spec = { ...base, tasks: [{ ...task, requirements: ["R1", "R4"], criteria: ["AC1"] }] };
    const removal = diff(["R1", "AC1"].map((code) => ({ op: "remove", code })));
    expect(withDiff(spec, removal).tasks).toStrictEqual([{ ...task, requirements: ["R4"] }]);
  });

  it("reads only what it touches in a chain of 100,000", () => {
    const spec = chainOf(100_000);
    const whole = graphOf(spec);
    const read = new Set<string>();
    const graph: Graph = {
      ...whole,
      item: (code) => (read.add(code), whole.item(code)),
      edgesOf: (code) => (read.add(code), whole.edgesOf(code)),
    };
    const result = diffOf(graph, [{ op: "remove", code: "R500" }], source);
    expect([...read].sort()).toEqual(["R499", "R500", "R501"]);
    const after = result.ok ? withDiff(spec, result.diff) : spec;
    expect([after.items.length, after.edges.length]).toEqual([99_999, 99_997]);
  });
});
