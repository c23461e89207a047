import { describe, expect, test } from "vitest";
import { checkPlan, readPlan } from "../src/index.js";
import { codes, epic, only, planOf, read, slice, valid } from "./plans.js";

const withEpic = (more: object) => planOf([slice("a")], { epics: [epic("e", more)] });
const probe = { boot: ["node", "server.mjs"], readyPath: "/", featurePath: "/health" };
const example = (id: string, more = {}) => ({ id, run: ["node", "cli.mjs"], ...more });

describe("ids", () => {
  test.each(["a", "1.10", "_x", "größe", "파서", "हिंदी", "constructor", "__proto__", "a.locks", "é".repeat(50)])(
    "%s is an id",
    (id) => expect(read(planOf([slice(id), slice("z", { depends_on: [id] })])).findings).toEqual([]),
  );

  test.each(["a b", "a/b", "-a", ".a", "a.", "a..b", "a.lock", "a.LOCK", "a@{", "a\n", "a\u3164", "é".repeat(51)])(
    "%j is not an id",
    (id) => expect(codes(read(planOf([slice(id)])))).toEqual(["invalid-id"]),
  );

  test.each(["plan", "run", "Run"])("%s is reserved", (id) => {
    expect(codes(read(planOf([slice(id)])))).toEqual(["reserved-id"]);
  });

  test.each([
    ["a", "a"],
    ["api", "API"],
    ["caf\u00e9", "cafe\u0301"],
    ["straße", "STRASSE"],
  ])("%s and %s are the same id", (first, second) => {
    expect(only(read(planOf([slice(first), slice(second)])))).toMatchObject({
      code: "duplicate-slice-id",
      path: ["slices", 1, "id"],
    });
  });

  test("an id is unique across slices and epics", () => {
    expect(only(read(planOf([slice("E")]))).message).toMatch(/epics\[0\]/);
    expect(codes(read(planOf([slice("a")], { epics: [epic("e"), epic("e")] })))).toEqual(["duplicate-epic-id"]);
  });

  test("an example's id is unique across epics", () => {
    const epics = ["e", "f"].map((id) => epic(id, { examples: [example("x")] }));
    expect(codes(read(planOf([slice("a")], { epics })))).toEqual(["duplicate-example-id"]);
  });
});

describe("dependencies", () => {
  test("a unit that depends on itself gets one finding", () => {
    expect(codes(read(planOf([slice("a", { depends_on: ["a", "a"] })])))).toEqual(["self-dependency"]);
    expect(codes(read(withEpic({ depends_on: ["e"] })))).toEqual(["self-dependency"]);
  });

  test("a dangling dependency names the nearest id", () => {
    expect(only(read(planOf([slice("parser"), slice("b", { depends_on: ["parser", "parsre"] })])))).toMatchObject({
      code: "dangling-dependency",
      path: ["slices", 1, "depends_on", 1],
      hint: expect.stringContaining('Did you mean "parser"?'),
    });
  });

  test("a name that every object inherits is still dangling", () => {
    expect(codes(read(planOf([slice("a", { depends_on: ["toString"] })])))).toEqual(["dangling-dependency"]);
  });

  test("a dependency on the other kind of unit says so", () => {
    expect(only(read(planOf([slice("a", { depends_on: ["e"] })]))).message).toMatch(/is an epic/);
    expect(only(read(withEpic({ depends_on: ["a"] }))).message).toMatch(/is a slice/);
  });

  test("a dependency listed twice is kept once", () => {
    expect(valid(read(planOf([slice("a"), slice("b", { depends_on: ["a", "a"] })]))).slices[1]?.depends_on).toEqual([
      "a",
    ]);
  });
});

describe("structure", () => {
  test("a plan needs a slice", () => expect(codes(read(planOf([])))).toEqual(["no-slices"]));

  test.each(["ghost", undefined])("a slice whose epic_id is %s has no epic", (epic_id) => {
    expect(codes(read(planOf([slice("a", { epic_id })])))).toEqual(["slice-missing-epic"]);
  });

  test("a slice needs a target unless expect_red is false", () => {
    expect(codes(read(planOf([slice("a", { verification: [] })])))).toEqual(["slice-missing-verification"]);
    expect(codes(read(planOf([slice("a", { verification: [], expect_red: false })])))).toEqual([]);
  });

  test.each([
    [
      "multi-slice-epic-missing-integration-seam",
      planOf([slice("a"), slice("b")], { epics: [{ id: "e", summary: "s" }] }),
    ],
    ["probe-and-reachability", withEpic({ probe, reachability: { feature: "GET /health" } })],
    ["empty-epic", planOf([slice("a")], { epics: [epic("e"), { id: "f", summary: "s" }] })],
  ])("%s is a warning", (code, plan) => {
    expect(read(plan)).toMatchObject({ ok: true, findings: [{ code, severity: "warning" }] });
  });

  test("an unknown profile names the nearest and lists the rest", () => {
    const text = JSON.stringify(planOf([slice("a")], { profile: "node-tset" }));
    expect(readPlan(text).ok).toBe(true);
    expect(only(readPlan(text, { profiles: ["pytest", "node-test"] }))).toMatchObject({
      code: "unknown-profile",
      hint: 'Did you mean "node-test"? The profiles are: pytest, node-test.',
    });
  });

  test.each([
    { boot: [] },
    { boot: [""] },
    { boot: "node server.mjs" },
    { readyPath: "health" },
    { featurePath: "//elsewhere" },
    { expect: { status: 99 } },
    { env: { "A=B": "c" } },
  ])("a probe with %j is refused", (change) => {
    expect(only(read(withEpic({ probe: { ...probe, ...change } }))).severity).toBe("error");
  });

  test("a list of the wrong shape is not echoed by the rules", () => {
    expect(codes(checkPlan(planOf([slice("a")], { epics: "e" })))).toEqual(["wrong-type"]);
    expect(codes(checkPlan(planOf([7, null, slice("a")])))).toEqual(["wrong-type", "wrong-type"]);
  });
});

describe("tracing", () => {
  const item = (id: string, more = {}) => ({ id, content: "It works.", ...more });
  const spec = { requirements: [item("R1")], criteria: [item("AC1", { verifies: ["R1"] })], constraints: [item("C1")] };
  const traced = (derived_from: string[], more = {}) => planOf([slice("a", { derived_from })], { spec, ...more });

  test("a slice may be derived from any item", () => expect(codes(read(traced(["R1", "AC1", "C1"])))).toEqual([]));

  test("a requirement needs a slice", () => {
    expect(only(read(traced(["AC1"])))).toMatchObject({ code: "uncovered-requirement", severity: "error" });
  });

  test("derived_from, verifies and criterion must name an item of their kind", () => {
    const result = checkPlan(
      traced(["R1", "R9"], {
        spec: { ...spec, criteria: [item("AC1", { verifies: ["C1"] })] },
        epics: [epic("e", { examples: [example("x", { criterion: "R1" })] })],
      }),
    );
    expect(result.findings.map(({ code, path }) => `${code} ${path?.join(".")}`)).toEqual([
      "dangling-spec-reference spec.criteria.0.verifies.0",
      "dangling-spec-reference epics.0.examples.0.criterion",
      "dangling-spec-reference slices.0.derived_from.1",
    ]);
  });

  test.each([undefined, {}])("with the spec %j, references are not checked", (none) => {
    expect(codes(read(traced(["R9"], { spec: none })))).toEqual([]);
  });

  test("an item's id is unique in the spec", () => {
    expect(codes(read(traced(["R1"], { spec: { ...spec, constraints: [item("R1")] } })))).toEqual([
      "duplicate-spec-id",
    ]);
  });
});
