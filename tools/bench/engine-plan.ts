import type { Plan } from "@brunchkit/plan-contract";

/** A chain of ten-slice epics, each one slice, then eight, then one. */
export function layeredPlan(count: number): Plan {
  const needsOf = (index: number): number[] => {
    const first = index - (index % 10);
    if (index === first) return [];
    return index % 10 < 9 ? [first] : [1, 2, 3, 4, 5, 6, 7, 8].map((offset) => first + offset);
  };
  return {
    schema_version: 1,
    mode: "brownfield",
    profile: "node-test",
    epics: Array.from({ length: count / 10 }, (_, index) => ({
      id: `e${index}`,
      summary: `Epic ${index}`,
      depends_on: index > 0 ? [`e${index - 1}`] : [],
      verification: [],
      examples: [],
    })),
    slices: Array.from({ length: count }, (_, index) => ({
      id: `s${index}`,
      epic_id: `e${Math.floor(index / 10)}`,
      definition: `Slice ${index}`,
      depends_on: needsOf(index).map((other) => `s${other}`),
      writes: [`src/s${index}.mjs`],
      derived_from: [],
      expect_red: true,
      verification: [{ kind: "unit-test", target: `tests/s${index}.test.mjs` }],
    })),
  };
}
