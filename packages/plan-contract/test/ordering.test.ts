import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan } from "../src/index.js";
import { codes, epic, only, planOf, read, seeded, slice } from "./plans.js";

interface Unit {
  id: string;
  depends_on: string[];
}
interface Sketch {
  epics: Unit[];
  slices: (Unit & { epic_id: string; writes: string[] })[];
}

const check = ({ epics, slices }: Sketch) =>
  checkPlan({ epics: epics.map((each) => epic(each.id, each)), slices: slices.map((each) => slice(each.id, each)) });

/** The oracle: what each unit waits for, spelt out from the definition with no graph algorithm. */
function waits({ epics, slices }: Sketch): Map<string, string[]> {
  const needsOf = (id: string) => epics.find((each) => each.id === id)!.depends_on;
  const slicesOf = (id: string) => slices.filter((each) => each.epic_id === id).map((each) => each.id);
  return new Map([
    ...epics.map(({ id, depends_on }) => [id, [...depends_on, ...slicesOf(id)]] as [string, string[]]),
    ...slices.map(({ id, epic_id, depends_on }) => [id, [...depends_on, ...needsOf(epic_id)]] as [string, string[]]),
  ]);
}

/** The units that finish when `withheld` never does. */
function finishing(sketch: Sketch, withheld?: string): Set<string> {
  const all = waits(sketch);
  const done = new Set<string>();
  for (let before = -1; before < done.size;) {
    before = done.size;
    for (const [id, needs] of all) if (id !== withheld && needs.every((need) => done.has(need))) done.add(id);
  }
  return done;
}

const unit = fc.record({ needs: fc.array(fc.nat(1000), { maxLength: 2 }), epic: fc.nat(1000) });
const anySketch = fc
  .tuple(fc.array(unit, { minLength: 1, maxLength: 4 }), fc.array(unit, { minLength: 1, maxLength: 7 }))
  .map(([epics, slices]): Sketch => {
    const others = (prefix: string, self: number, needs: number[], size: number) =>
      needs.flatMap((need) => (need % (size * 2) < size && need % size !== self ? [`${prefix}${need % size}`] : []));
    return {
      epics: epics.map(({ needs }, i) => ({ id: `e${i}`, depends_on: others("e", i, needs, epics.length) })),
      slices: slices.map((each, i) => ({
        id: `s${i}`,
        epic_id: `e${each.epic % epics.length}`,
        depends_on: others("s", i, each.needs, slices.length),
        writes: [],
      })),
    };
  });

test("a cycle of slices is printed whole, at a dependency on it", () => {
  const slices = [slice("a", { depends_on: ["d", "b"] }), slice("b", { depends_on: ["c"] })];
  expect(only(read(planOf([...slices, slice("c", { depends_on: ["a"] }), slice("d")])))).toMatchObject({
    code: "dependency-cycle",
    message: expect.stringContaining("a → b → c → a"),
    path: ["slices", 0, "depends_on", 1],
  });
});

test("slice and epic edges make a cycle together", () => {
  const epics = [epic("e", { depends_on: ["f"] }), epic("f")];
  const { message } = only(read(planOf([slice("a"), slice("b", { epic_id: "f", depends_on: ["a"] })], { epics })));
  expect(message).toContain("a (in epic e) → epic f → b → a");
});

test("separate cycles are each reported", () => {
  const pair = (a: string, b: string) => [slice(a, { depends_on: [b] }), slice(b, { depends_on: [a] })];
  expect(codes(read(planOf([...pair("a", "b"), ...pair("c", "d")])))).toEqual(["dependency-cycle", "dependency-cycle"]);
});

test("a cycle is reported exactly when some unit could never finish, and each printed step is real", () => {
  const seen = new Set<boolean>();
  fc.assert(
    fc.property(anySketch, (sketch) => {
      const all = waits(sketch);
      const cycles = check(sketch).findings.filter(({ code }) => code === "dependency-cycle");
      seen.add(cycles.length > 0);
      expect(cycles.length > 0).toBe(finishing(sketch).size < all.size);
      for (const { message } of cycles) {
        const ids = message.replace(/\(in epic \w+\)/g, "").match(/\b[es]\d+/g)!;
        expect(ids.at(-1)).toBe(ids[0]);
        ids.slice(1).forEach((id, step) => expect(all.get(ids[step]!)).toContain(id));
      }
    }),
    { ...seeded, numRuns: 1000 },
  );
  expect(seen.size).toBe(2);
});

test.each([
  ["src/a.ts", "./src/a.ts", true],
  ["src/a.ts", "SRC/A.ts", true],
  ["src/", "src/lib/a.ts", true],
  ["src/a", "src/ab", false],
])("for unordered slices, whether %s and %s conflict is %s", (first, second, conflict) => {
  const result = read(planOf([slice("a", { writes: [first] }), slice("b", { writes: [second] })]));
  expect(result.ok).toBe(true);
  expect(codes(result)).toEqual(conflict ? ["file-write-conflict"] : []);
});

test("a write conflict is reported exactly when overlapping slices could run in either order", () => {
  const writes = fc.subarray(["a", "a/x", "a/x/1", "a/y", "b"], { maxLength: 2 });
  const overlap = (a: string, b: string) => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
  fc.assert(
    fc.property(anySketch, fc.array(writes, { minLength: 7, maxLength: 7 }), (bare, paths) => {
      const sketch = { ...bare, slices: bare.slices.map((each, i) => ({ ...each, writes: paths[i]! })) };
      fc.pre(finishing(sketch).size === waits(sketch).size);
      const racing = sketch.slices.flatMap((a, i) =>
        sketch.slices
          .slice(i + 1)
          .filter((b) => a.writes.some((x) => b.writes.some((y) => overlap(x, y))))
          .filter((b) => finishing(sketch, a.id).has(b.id) && finishing(sketch, b.id).has(a.id))
          .map((b) => `${a.id},${b.id}`),
      );
      const reported = check(sketch).findings.map(({ message }) => message.match(/\bs\d+/g)!.join());
      expect(reported.length > 0).toBe(racing.length > 0);
      expect(racing).toEqual(expect.arrayContaining(reported));
    }),
    { ...seeded, numRuns: 1000 },
  );
});

test("among many shared files, just those whose two writers are unordered conflict", () => {
  const size = 160;
  const needs = fc.array(fc.array(fc.nat(30), { maxLength: 3 }), { minLength: size, maxLength: size });
  fc.assert(
    fc.property(needs, (gaps) => {
      const slices = gaps.map((each, i) => ({
        id: `s${i}`,
        epic_id: "e",
        depends_on: each.filter((gap) => gap < i).map((gap) => `s${i - gap - 1}`),
        writes: [`file${i % (size / 2)}`],
      }));
      const sketch = { epics: [{ id: "e", depends_on: [] }], slices };
      const unordered = slices.slice(size / 2).filter(({ id }, i) => finishing(sketch, `s${i}`).has(id));
      const reported = check(sketch).findings.map(({ path }) => `s${path?.[1]}`);
      expect(reported.sort()).toEqual(unordered.map(({ id }) => id).sort());
    }),
    { ...seeded, numRuns: 20 },
  );
});
