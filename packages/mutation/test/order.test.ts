import { expect, test } from "vitest";
import { type Mutant, orderMutants } from "../src/index.js";
import { mutate, sample } from "./samples.js";

const functions = (count: number): string =>
  Array.from({ length: count }, (_, n) => `function f${n}(a) {\n  if (a > ${n}) save(a);\n  return a * 2;\n}\n`).join(
    "",
  );
const mutantsOf = async (file: string, text: string): Promise<readonly Mutant[]> => (await mutate(file, text)).mutants;
const distinct = (values: readonly unknown[]): number => new Set(values).size;

test("the order depends on the seed, and not on the order that they came in", async () => {
  const mutants = await mutantsOf("a.js", functions(30));
  const ordered = orderMutants(mutants, "one");
  expect(new Set(ordered)).toEqual(new Set(mutants));
  expect(orderMutants(mutants.toReversed(), "one")).toEqual(ordered);
  expect(orderMutants(mutants, "two")).not.toEqual(ordered);
});

test("the first few are spread over files and functions, and a third are bodies", async () => {
  const mutants = [...(await mutantsOf("big.js", functions(30))), ...(await mutantsOf("small.js", functions(3)))];
  const first = orderMutants(mutants, "seed").slice(0, 18);
  expect(first.filter(({ kind }) => kind === "body")).toHaveLength(6);
  expect(distinct(first.slice(0, 2).map(({ file }) => file))).toBe(2);
  expect(distinct(first.map(({ file, within }) => file + within))).toBeGreaterThanOrEqual(12);
  expect(first.filter(({ rank }) => rank === "doubtful")).toEqual([]);
});

test("each line has one mutant before any has a second", async () => {
  const mutants = (await mutantsOf("shop.ts", sample("shop.ts"))).filter(({ kind }) => kind !== "body");
  const lines = distinct(mutants.map(({ line }) => line));
  const first = orderMutants(mutants, "seed").slice(0, lines);
  expect(distinct(first.map(({ line }) => line))).toBe(lines);
});

test("a function of one line gets several kinds, with its body first and boundaries last", async () => {
  const ordered = orderMutants(await mutantsOf("a.js", 'const f = (a) => (a > b ? a * 2 : "c");'), "seed");
  expect(ordered[0]?.kind).toBe("body");
  expect(distinct(ordered.slice(0, 5).map(({ kind }) => kind))).toBeGreaterThanOrEqual(4);
  expect(ordered.at(-1)?.change).toBe("`a > b` becomes `a >= b`");
});
