import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { projectPlan } from "../src/index.js";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf } from "./planning.js";

const spec = specOf([
  item("R1", "Create"),
  item("R2", "Revoke"),
  item("R3", "Expire"),
  item("AC1", "Listed"),
  item("AC2", "Refused"),
]);
const ALL = ["R1", "R2", "R3"];
const whole = answerOf([sliceOf("a", [...ALL, "AC1", "AC2"])]);
const loose = answerOf([sliceOf("a", ALL)]);
const UNVERIFIED = /^2 criteria will be unverified: AC1, AC2\./;

test("a plan with nothing to advise on costs one call", async () => {
  expect(await planned(spec, [whole])).toMatchObject({ prompts: { length: 1 }, notes: [] });
});

test("criteria that no slice serves go back once, and the better plan is taken", async () => {
  const { prompts, notes } = await planned(spec, [loose, whole]);
  expect(blockIn(prompts[1], "advice")).toMatch(/unverified: AC1, AC2\./);
  expect([prompts.length, notes]).toEqual([2, []]);
});

test.each([
  ["the same plan", [loose]],
  ["an invalid plan", [answerOf([sliceOf("a", ["R1"])])]],
  ["a question", [{ blocked: "Why?" }]],
  ["nothing", []],
])("advice that is answered with %s leaves the valid plan, and a note", async (_, reply) => {
  expect(await planned(spec, [loose, ...reply])).toMatchObject({
    plan: { slices: [{ derived_from: ALL }] },
    prompts: { length: 2 },
    notes: [expect.stringMatching(UNVERIFIED)],
  });
});

test("a plan that is valid only at the last try is advised on, and stands", async () => {
  expect(await planned(spec, [{}, {}, loose, {}])).toMatchObject({ prompts: { length: 4 }, notes: { length: 1 } });
});

test("with no model, unverified criteria get the note too", () => {
  expect(Either.getOrThrow(projectPlan(spec, settingOf())).notes).toEqual([expect.stringMatching(UNVERIFIED)]);
});

test("unordered slices that write one file are advised on, and then noted", async () => {
  const clash = answerOf([...whole.slices, sliceOf("b", ["R1"], { writes: ["src/a.mjs"] })]);
  const { prompts, notes } = await planned(spec, [clash, clash]);
  for (const said of [blockIn(prompts[1], "advice"), notes.join()]) expect(said).toContain('both write "src/a.mjs"');
});

test("a requirement that is left unbuilt is advised on, and then noted", async () => {
  const thin = answerOf([sliceOf("a", ["R1", "AC1", "AC2"]), sliceOf("b", ["R2"], { expect_red: false })], {
    non_buildable: ["R3"],
  });
  const { prompts, notes } = await planned(spec, [thin, thin]);
  expect(blockIn(prompts[1], "advice")).toMatch(/non_buildable.*: R3\.[^\n]*$/);
  expect(notes.join("\n")).toMatch(/R3 has no slice[^]*No test will show.*: R2\./);
});

test("a docs requirement costs no second call, and its reader is told that no test shows it", async () => {
  const docs = sliceOf("docs", ["R3", "AC2"], { expect_red: false, writes: ["README.md"] });
  const { prompts, notes } = await planned(spec, [answerOf([sliceOf("a", ["R1", "R2", "AC1"]), docs])]);
  expect(prompts).toHaveLength(1);
  expect(notes.join("\n")).toMatch(/No test will show.*: R3\.\n1 criterion will be unverified: AC2\./);
});

test("a migration in batches takes one call, keeps its `until`, and gets no test of its own", async () => {
  const until = ["git", "grep", "-nw", "oldName", "--", "src"];
  const batches = [
    sliceOf("a", [...ALL, "AC1"], { expect_red: false }),
    sliceOf("b", ["AC2"], { expect_red: false, depends_on: ["a"], until }),
  ];
  expect(await planned(spec, [answerOf(batches)])).toMatchObject({
    prompts: { length: 1 },
    plan: { schema_version: 2, epics: [{ verification: [] }], slices: [{ verification: [] }, { until }] },
  });
});

test.each([["git grep oldName"], [["git grep oldName"]], [["grep", "-r", "old", "|", "wc"]]])(
  "an `until` that needs a shell goes back: %j",
  async (until) => {
    const { prompts } = await planned(spec, [answerOf([sliceOf("a", ALL, { expect_red: false, until })]), whole]);
    expect(blockIn(prompts[1], "reasons")).toContain("slices[0].until must be a program and its arguments");
  },
);

test("a plan that builds little of the spec, or tests none of a new project, is refused", async () => {
  const little = answerOf([sliceOf("a", ["R1", "AC1", "AC2"])], { non_buildable: ["R2", "R3"] });
  const untested = answerOf([sliceOf("a", ALL, { expect_red: false }), sliceOf("b", [], { expect_red: false })]);
  const { prompts } = await planned(spec, [little, untested, whole], { ...settingOf(), mode: "greenfield" });

  expect(blockIn(prompts[1], "reasons")).toContain("Most requirements (2 of 3) are in non_buildable: R2, R3.");
  expect(blockIn(prompts[2], "reasons")).toContain("nothing would test the spec's criteria");
  await expect(planned(spec, [little, little, little])).rejects.toBeDefined();
});
