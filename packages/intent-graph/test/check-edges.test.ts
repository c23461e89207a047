import { describe, expect, it } from "vitest";
import { checkEdges, CODE_PREFIXES, type Edge } from "../src/index.js";
import type { ItemKind } from "../src/item-kinds.js";
import type { Relation } from "../src/relation-policy.js";

const items = Object.entries(CODE_PREFIXES).flatMap(([kind, prefix]) =>
  [1, 2].map((number) => ({ code: `${prefix}${number}`, kind: kind as ItemKind })),
);
const prefixes = Object.values(CODE_PREFIXES);

describe("the relation policy", () => {
  it.each<[Relation, string, string]>([
    ["depends_on", "D A R AC", "G CTX CON D A R"],
    ["derived_from", "CTX CON R AC D A", "G T CTX CON D A R"],
    ["constrains", "CON I", "G D R AC"],
    ["verifies", "AC EX", "R I"],
    ["rules_out", "G CON I D R EX", "G CTX D A R EX"],
    ["refines", prefixes.join(" "), prefixes.join(" ")],
  ])(
    "lets %s go from %s to %s, and nowhere else but from an example to its criterion",
    (relation, sources, targets) => {
      for (const from of prefixes) {
        for (const to of prefixes) {
          const listed = sources.split(" ").includes(from) && targets.split(" ").includes(to);
          const allowed = listed || `${from} ${relation} ${to}` === "EX verifies AC";
          const codes = checkEdges(items, [{ from: `${from}1`, to: `${to}2`, relation }]).map(({ code }) => code);
          expect(codes).toEqual(allowed ? [] : ["relation-not-allowed"]);
        }
      }
    },
  );

  it("reports each faulty edge by its index", () => {
    const good: Edge = { from: "AC1", to: "R1", relation: "verifies" };
    const edges = [
      good,
      good,
      { ...good, to: "R9" },
      { ...good, to: "AC1" },
      { ...good, relation: "toString" as Relation },
    ];
    expect(checkEdges(items, edges).map(({ index, code }) => `${index} ${code}`)).toEqual([
      "1 duplicate-edge",
      "2 dangling-edge",
      "3 self-edge",
      "4 unknown-relation",
    ]);
  });
});
