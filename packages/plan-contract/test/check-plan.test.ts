import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { checkPlan, fingerprintPlan, readPlan } from "../src/index.js";
import { codes, epic, only, planOf, read, seeded, slice, valid, YAML } from "./plans.js";

const probe = {
  boot: ["node", "server.mjs"],
  readyPath: "/",
  featurePath: "/links?q=1",
  method: "POST",
  body: "{}",
  env: { b: "1", B: "2", _: "3" },
  expect: { status: 201, includes: "ok" },
};
const full = planOf([slice("a", { writes: ["./src/"], derived_from: ["R1"], expect_red: false })], {
  schema_version: 1,
  mode: "brownfield",
  profile: "node-test",
  spec: {
    title: "Links",
    requirements: [{ id: "R1", content: "Shorten." }],
    criteria: [{ id: "AC1", content: "It is shorter.", verifies: ["R1"] }],
    constraints: [{ id: "CON1", content: "No install." }],
  },
  epics: [
    epic("e", {
      probe,
      examples: [{ id: "x", criterion: "AC1", run: ["cli", ""], expect: { exit: 0, includes: "9" } }],
    }),
    epic("f", { depends_on: ["e"], reachability: { feature: "GET /health" } }),
  ],
});

test("every field of version 1 reaches the plan", () => {
  expect(valid(read(full))).toMatchObject({ ...full, slices: [{ writes: ["src"], expect_red: false }] });
});

test("a plan that was read passes unchanged, from memory and from YAML", () => {
  const plan = valid(read(full));
  expect(checkPlan(plan)).toStrictEqual({ ok: true, plan, findings: [] });
  expect(valid(readPlan(stringify(plan)))).toStrictEqual(plan);
});

test("a finding about a value has a path and no line", () => {
  const finding = only(checkPlan(planOf([slice("a")], { profile: "x" }), { profiles: ["y"] }));
  expect(finding.path).toEqual(["profile"]);
  expect(finding).not.toHaveProperty("line");
});

test("a value with any part replaced gets the findings that its JSON does, and is not changed", () => {
  const places = (value: unknown): string[][] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, each]) => [[key], ...places(each).map((rest) => [key, ...rest])])
      : [];
  const summary = ({ findings }: ReturnType<typeof checkPlan>) =>
    findings.map(({ code, path }) => JSON.stringify([code, path])).sort();
  const junk = fc.oneof(fc.constantFrom(null, "", [], {}, [null], true, 1.5), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.constantFrom(...places(full)), junk, (path, replacement) => {
      const value = structuredClone(full);
      Reflect.set(
        path.slice(0, -1).reduce<object>((node, key) => Reflect.get(node, key), value),
        path.at(-1)!,
        replacement,
      );
      const before = JSON.stringify(value);
      const result = checkPlan(value);
      expect(summary(result)).toEqual(summary(readPlan(before)));
      expect(JSON.stringify(value)).toBe(before);
      if (result.ok) expect(valid(checkPlan(result.plan))).toStrictEqual(result.plan);
    }),
    { ...seeded, numRuns: 1000 },
  );
});

test("a value that contains itself is refused", () => {
  const slices: unknown[] = [];
  slices.push(slices);
  expect(only(checkPlan(planOf(slices))).message).toMatch(/slices\[0\] contains itself/);
});

test("a very deep value is refused", () => {
  const deep = Array.from({ length: 100_000 }).reduce<unknown>((inner) => [inner], []);
  expect(codes(checkPlan({ epics: deep }))).toContain("too-deep");
});

test("a small value that unfolds to a vast one is refused", () => {
  const vast = Array.from({ length: 40 }).reduce<unknown>((inner) => [inner, inner], 1);
  expect(codes(checkPlan({ epics: vast }))).toEqual(["too-large"]);
});

test.each([() => 1, 1n, Number.NaN, new Date(0), new Map(), Symbol("x")])("%s is not plan data", (definition) => {
  expect(codes(checkPlan(planOf([slice("a", { definition })])))).toEqual(["not-json"]);
});

test.each([undefined, null, "plan", 7, []])("%j is not a plan", (value) => {
  expect(codes(checkPlan(value))).toEqual(["wrong-type"]);
});

test("the fingerprint is the SHA-256 of JSON with keys in code-unit order", () => {
  const plan = valid(read(full));
  const keys = [...new Set(JSON.stringify(plan).match(/(?<=")\w+(?=":)/g))].sort();
  expect(fingerprintPlan(plan)).toBe(createHash("sha256").update(JSON.stringify(plan, keys)).digest("hex"));
});

test("the fingerprint follows what a plan says, not how it is written", () => {
  const plan = valid(readPlan(YAML));
  expect(fingerprintPlan(valid(read(plan)))).toBe(fingerprintPlan(plan));
  expect(fingerprintPlan({ profile: undefined, ...plan })).toBe(fingerprintPlan(plan));
  expect(fingerprintPlan(valid(readPlan(YAML.replace("none", "all"))))).not.toBe(fingerprintPlan(plan));
});
