import { expect, test } from "vitest";
import { checkPlan, PLAN_LIMITS, readDocument, readPlan } from "../src/index.js";
import { codes, only, planOf, slice, valid } from "./plans.js";

const many = (length: number, more: (index: number) => object) =>
  JSON.stringify(planOf(Array.from({ length }, (_, index) => slice(`s${index}`, more(index)))));

test.each([
  ["open brackets", `epics: ${"[".repeat(100_000)}`],
  ["JSON arrays", "[".repeat(100_000) + "]".repeat(100_000)],
  ["JSON objects", '{"a":'.repeat(100_000)],
  ["block lists", "- ".repeat(100_000)],
  ["explicit keys", "? ".repeat(100_000)],
  ["indented mappings", Array.from({ length: 2000 }, (_, depth) => `${" ".repeat(depth)}a:\n`).join("")],
])("endlessly nested %s are too deep", (_, text) => expect(codes(readPlan(text))).toEqual(["too-deep"]));

test.each([
  ["JSON", (depth: number) => `${"[".repeat(depth)}1${"]".repeat(depth)}`],
  ["flow YAML", (depth: number) => `${"{a: ".repeat(depth)}b${"}".repeat(depth)}`],
  ["block YAML", (depth: number) => `${"- ".repeat(depth)}a`],
])("the depth limit is exact in %s", (_, nested) => {
  expect(readDocument(nested(PLAN_LIMITS.depth), {}).ok).toBe(true);
  expect(readDocument(nested(PLAN_LIMITS.depth + 1), {})).toMatchObject({ findings: [{ code: "too-deep" }] });
});

test("a file over the size limit is refused unread", () => {
  expect(only(readPlan(new Uint8Array(PLAN_LIMITS.bytes + 1))).message).toContain("32 MiB");
});

test("one text may fill most of the size limit", () => {
  const definition = "é→".repeat(5_000_000);
  expect(readPlan(JSON.stringify(planOf([slice("a", { definition })]))).ok).toBe(true);
  expect(codes(checkPlan(planOf([slice("a", { writes: [definition] })])))).toEqual(["invalid-path"]);
  expect(codes(checkPlan(planOf([slice("é한".repeat(5_000_000))])))).toEqual(["invalid-id"]);
});

test("a chain of as many slices as are allowed, all writing one file, is valid", () => {
  const text = many(PLAN_LIMITS.slices, (i) => ({ depends_on: i > 0 ? [`s${i - 1}`] : [], writes: ["log.txt"] }));
  const result = readPlan(text);
  expect(result.findings).toEqual([]);
  expect(valid(result).slices).toHaveLength(PLAN_LIMITS.slices);
});

test("a cycle through as many slices as are allowed is printed whole", () => {
  const { message } = only(readPlan(many(PLAN_LIMITS.slices, (i) => ({ depends_on: [`s${(i + 1) % 50_000}`] }))));
  expect(message.split(" → ")).toHaveLength(PLAN_LIMITS.slices + 1);
});

test.each(["slices", "epics"])("too many %s are refused", (list) => {
  expect(codes(checkPlan({ [list]: Array.from({ length: PLAN_LIMITS.slices + 1 }) }))).toEqual([`too-many-${list}`]);
});

test("a flood of one finding is cut short, says so, and hides no other", () => {
  const found = codes(readPlan(many(1000, (i) => ({ depends_on: [`ghost${i}`], ...(i === 999 && { id: "run" }) }))));
  expect(found).toEqual([...Array<string>(100).fill("dangling-dependency"), "too-many-findings", "reserved-id"]);
});

test("a flood of warnings leaves a plan valid", () => {
  expect(readPlan(many(1000, () => ({ writes: ["log.txt"] }))).ok).toBe(true);
});
