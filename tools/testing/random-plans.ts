import type { Epic, Plan, Slice } from "@brunchkit/plan-contract";
import fc from "fast-check";

/** A slice with every default filled in. */
export const sliceOf = (id: string, more: Partial<Slice> = {}): Slice => ({
  id,
  epic_id: "e",
  definition: `Export value "${id}" from src/${id}.mjs.`,
  depends_on: [],
  writes: [`src/${id}.mjs`],
  derived_from: [],
  expect_red: true,
  verification: [{ kind: "unit-test", target: `tests/${id}.test.mjs` }],
  ...more,
});

/** An epic with every default filled in. */
export const epicOf = (id: string, more: Partial<Epic> = {}): Epic => ({
  id,
  summary: `Epic ${id}`,
  depends_on: [],
  verification: [],
  examples: [],
  ...more,
});

/** A brownfield `node-test` plan, by default with the one epic "e". */
export const planOf = (slices: readonly Slice[], more: Partial<Plan> = {}): Plan => ({
  schema_version: 1,
  mode: "brownfield",
  profile: "node-test",
  epics: [epicOf("e")],
  slices,
  ...more,
});

const picks = fc.array(fc.nat(), { maxLength: 3 });
const among = (ids: readonly string[], chosen: readonly number[]): string[] => [
  ...new Set(chosen.flatMap((pick) => ids.slice(pick % (ids.length || 1)).slice(0, 1))),
];
const EPIC_CHECKS: readonly Partial<Epic>[] = [
  {},
  { verification: [{ kind: "integration-test", target: "tests/whole.test.mjs" }] },
  { probe: { boot: ["node", "app.mjs"], readyPath: "/", featurePath: "/x" } },
  { reachability: { feature: "GET /x" }, examples: [{ id: "x", run: ["true"], expect: { exit: 0 } }] },
];

/** Valid plans with slice and epic dependencies, overlapping writes and every kind of epic. */
export const randomPlans: fc.Arbitrary<Plan> = fc
  .array(
    fc.record({
      needs: picks,
      checks: fc.constantFrom(...EPIC_CHECKS),
      slices: fc.array(
        fc.record({ needs: picks, writes: fc.subarray(["src", "src/a", "src/b", "lib/c"], { maxLength: 2 }) }),
        {
          minLength: 1,
          maxLength: 5,
        },
      ),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((drafts) => {
    const epics: Epic[] = [];
    const slices: Slice[] = [];
    const ids = (units: readonly { id: string }[]): string[] => units.map(({ id }) => id);
    for (const draft of drafts) {
      const epic = epicOf(`e${epics.length}`, { ...draft.checks, depends_on: among(ids(epics), draft.needs) });
      epics.push(epic);
      for (const { needs, writes } of draft.slices) {
        slices.push(sliceOf(`s${slices.length}`, { epic_id: epic.id, writes, depends_on: among(ids(slices), needs) }));
      }
    }
    return planOf(slices.toReversed(), { epics });
  });
