import type { JsonObject } from "@brunchkit/agent-host/internal";
import { expect, test } from "vitest";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf } from "./planning.js";

const spec = specOf([item("R1", "x")]);
const sound = answerOf([sliceOf("a", ["R1"])]);
const reasonsFor = async (result: JsonObject, setting = settingOf()) =>
  blockIn((await planned(spec, [result, sound], setting)).prompts[1], "reasons");

test("obvious spellings and single values are taken, and remarks are dropped", async () => {
  const slices = [
    { id: "a", epicId: "e", description: "A", writes: "src/a.mjs", "derived-from": "R1", complexity: 3 },
    { id: "b", epic: "e", definition: "B", dependsOn: "a", files: ["README.md"], expectRed: "false", notes: ["Easy"] },
  ];
  const { plan, prompts } = await planned(spec, [{ epics: { id: "e", summary: "E" }, slices }]);

  expect(prompts).toHaveLength(1);
  expect(plan.slices).toMatchObject([
    { definition: "A", writes: ["src/a.mjs"], derived_from: ["R1"] },
    { depends_on: ["a"], writes: ["README.md"], expect_red: false },
  ]);
});

test.each([[""], [{}], [{ feature: " " }], [null], [false]])("a reachability of %j is none", async (reachability) => {
  const { plan } = await planned(spec, [{ ...sound, epics: [{ id: "e", summary: "E", reachability }] }]);
  expect(plan.epics[0]).not.toHaveProperty("reachability");
});

test.each([
  [{ blockedBy: "b" }, 'slices[0] has the key "blockedBy", which Brunch does not read.'],
  [{ follows: ["b"] }, 'slices[0] has the key "follows", which Brunch does not read.'],
  [{ writes: "a.mjs, b.mjs" }, "slices[0].writes must be a list"],
  [{ writes: [{ path: "a.mjs" }] }, "slices[0].writes[0] must be text."],
  [{ expect_red: "maybe" }, "slices[0].expect_red must be true or false."],
  [{ epicId: "other" }, 'slices[0] has both epic_id and "epicId".'],
])("a slice with %j goes back in plain words", async (more, reason) => {
  expect(await reasonsFor(answerOf([sliceOf("a", ["R1"], more)]))).toContain(reason);
});

test("a profile that does not exist is the only reason given", async () => {
  const open = { ...settingOf(), projects: [], profile: undefined };
  const result = answerOf([sliceOf("a", ["R1"]), sliceOf("b", [])], { profile: "python" });
  expect(await reasonsFor(result, open)).toMatch(/^- There is no profile "python"\. Set profile to one of .*pytest.*$/);
});

test.each([
  answerOf([]),
  answerOf([sliceOf("a", ["R9"])]),
  answerOf([sliceOf("a", ["R1"], { writes: ["../a.mjs"] }), sliceOf("a", ["R1"])]),
])("no reason asks the architect for what is not its to set (%#)", async (result) => {
  expect(await reasonsFor(result)).not.toMatch(/verification|to the spec|out of the plan/);
});
