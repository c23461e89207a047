import fc from "fast-check";

const SLICES = ["parse", "store-links", "render", "1.10", "wire_up"];
const EPICS = ["core", "front-end"];

export const seamTarget = (id: string) => `tests/${id}.seam.test.ts`;

const miswritten = (word: string) =>
  fc.constantFrom(word, word, word.toUpperCase(), word.replace("-", "_"), word.replace("_", "-"));
const oneOf = (words: readonly string[]) => fc.constantFrom(...words).chain(miswritten);
const listOf = <T>(item: fc.Arbitrary<T>, minLength = 0) =>
  fc
    .tuple(fc.array(item, { minLength, maxLength: 4 }), fc.boolean())
    .map(([items, bare]) => (bare && items.length === 1 ? items[0] : items));
const targets = (minLength: number) =>
  listOf(
    fc.record({
      kind: oneOf(["unit-test", "integration-test"]),
      target: fc.constantFrom("t/a.ts", "./t/a.ts", "t/b.ts"),
    }),
    minLength,
  );

/** Units depend only on themselves, on nothing or on earlier ones, so no fault here is the author's to settle. */
const needs = (ids: readonly string[], index: number) => listOf(oneOf([...ids.slice(0, index + 1), "zzzzzzzz"]));

const anyEpic = (index: number) =>
  fc.record(
    {
      id: fc.constant(EPICS[index]),
      summary: fc.constant("An epic"),
      depends_on: needs(EPICS, index),
      verification: targets(0),
    },
    { requiredKeys: ["id", "summary"], noNullPrototype: true },
  );

const anySlice = (index: number, epics: number) =>
  fc
    .record({
      epic:
        epics === 1 ? fc.constantFrom("core", "CORE", "other", null, undefined) : oneOf([EPICS[index < 2 ? 0 : 1]!]),
      key: fc.constantFrom("depends_on", "depends_on", "dependsOn", "Depends-On"),
      needs: needs(SLICES, index),
      rest: fc.record(
        {
          derived_from: listOf(oneOf(["r-1"]), 1),
          writes: listOf(fc.constantFrom("src", "src/**", "./src/", "app/[id].ts")),
          expect_red: fc.constantFrom(true, "true", "No"),
          verification: targets(1),
        },
        { requiredKeys: ["derived_from", "verification"] },
      ),
    })
    .map(({ epic, key, needs: written, rest }) => ({
      id: SLICES[index],
      ...(epic !== undefined && { epic_id: epic }),
      definition: "Build it.\nThen # test it.\n",
      [key]: written,
      ...rest,
    }));

/** Plans with every kind of mechanical fault, and no other error. */
export const faultyPlan: fc.Arbitrary<unknown> = fc
  .tuple(fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: SLICES.length }))
  .chain(([epics, slices]) =>
    fc.record({
      mode: oneOf(["brownfield"]),
      epics: fc.tuple(...EPICS.slice(0, epics).map((_, index) => anyEpic(index))),
      slices: fc.tuple(...SLICES.slice(0, slices).map((_, index) => anySlice(index, epics))),
      copy: fc.boolean(),
    }),
  )
  .map(({ copy, slices, ...rest }) => ({
    spec: { requirements: [{ id: "r-1", content: "It works." }] },
    ...rest,
    slices: copy ? [...slices, slices[0]] : slices,
  }))
  .map((plan) => JSON.parse(JSON.stringify(plan)));
