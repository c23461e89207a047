import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { graphOf, impactOf, snapshotOf, upstreamFirst } from "../src/index.js";
import { chainOf, edge, item, specOf } from "./specs.js";

describe("an edit", () => {
  it.each([
    ["R1 depends_on A1", undefined, "needs-confirming"],
    ["R1 derived_from G1", undefined, "may-be-superseded"],
    ["R1 refines R2", undefined, "may-be-superseded"],
    ["CON1 constrains R1", "needs-confirming", undefined],
    ["EX1 verifies AC1", "needs-confirming", "needs-confirming"],
    ["D1 rules_out R1", "needs-confirming", "needs-confirming"],
  ])("to the start of %s gives %s, and to its end %s", (words, forwards, backwards) => {
    const { from, to, relation } = edge(words);
    const graph = graphOf(specOf([from, to], [words]));
    expect(impactOf(graph, from)).toEqual(forwards ? [{ code: to, causedBy: from, relation, doubt: forwards }] : []);
    expect(impactOf(graph, to)).toEqual(backwards ? [{ code: from, causedBy: to, relation, doubt: backwards }] : []);
  });

  it("goes one step", () => {
    expect(impactOf(graphOf(chainOf(3)), "R3").map(({ code }) => code)).toEqual(["R2"]);
  });

  it("gives an item its graver doubt, in whatever order the edges are", () => {
    const edges = ["R1 depends_on G1", "R1 derived_from G1"];
    for (const each of [edges, edges.toReversed()])
      expect(impactOf(graphOf(specOf(["R1", "G1"], each)), "G1")).toMatchObject([{ doubt: "may-be-superseded" }]);
  });
});

describe("upstream first", () => {
  it("puts an item after all that it rests on and that does not rest on it", () => {
    const all = ["R1", "R2", "R3", "R4", "R5", "R6", "R7"];
    const code = fc.constantFrom(...all);
    const links = fc.array(fc.record({ from: code, to: code, relation: fc.constantFrom("depends_on", "rules_out") }), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(links, fc.array(code), (edges, codes) => {
        const rests = new Set(
          edges.map(({ from, to, relation }) => (relation === "depends_on" ? from + to : to + from)),
        );
        for (const via of all)
          for (const a of all) for (const b of all) if (rests.has(a + via) && rests.has(via + b)) rests.add(a + b);
        const order = upstreamFirst(graphOf(specOf(all, edges)), codes);
        expect(order.toSorted()).toEqual(all.filter((each) => codes.includes(each)));
        const early = order.filter((a, at) => order.slice(at + 1).some((b) => rests.has(a + b) && !rests.has(b + a)));
        expect(early).toEqual([]);
      }),
      { seed: 7, numRuns: 2000 },
    );
  });

  it("keeps the given order among strangers", () => {
    expect(upstreamFirst(graphOf(specOf(["R1", "R2"])), ["R2", "R9", "R1"])).toEqual(["R2", "R9", "R1"]);
  });

  it("follows a chain of 100,000, and a ring", () => {
    const chain = chainOf(100_000);
    const codes = chain.items.map(({ code }) => code);
    expect(upstreamFirst(graphOf(chain), codes).join()).toBe(codes.toReversed().join());
    const ring = graphOf({ ...chain, edges: [...chain.edges, edge("R100000 depends_on R1")] });
    expect(upstreamFirst(ring, codes)).toHaveLength(100_000);
  });
});

describe("a snapshot", () => {
  it("holds each neighbour once, and nothing beyond", () => {
    const spec = specOf(["R1", "G1", "G2"], ["R1 depends_on G1", "G1 rules_out R1", "G2 refines G1"]);
    const expected = { item: item("R1"), edges: spec.edges.slice(0, 2), neighbours: [item("G1")], leftOut: 0 };
    expect([snapshotOf(graphOf(spec), "R1"), snapshotOf(graphOf(spec), "R2")]).toEqual([expected, undefined]);
  });

  it("counts the edges that it leaves out", () => {
    const codes = Array.from({ length: 45 }, (_, index) => `AC${index + 1}`);
    const spec = specOf(
      ["R1", ...codes],
      codes.map((code) => `${code} verifies R1`),
    );
    expect(snapshotOf(graphOf(spec), "R1")).toMatchObject({ neighbours: { length: 40 }, leftOut: 5 });
  });
});
