import type { Spec } from "@brunchkit/intent-graph";
import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { projectPlan } from "../src/index.js";
import { answerOf, blockIn, item, planned, settingOf, sliceOf, specOf, task } from "./planning.js";

const order = (spec: Spec) =>
  Either.getOrThrow(projectPlan(spec, settingOf())).plan.slices.map(({ id, depends_on }) =>
    [id, ...depends_on].join(" after "),
  );

test("with no model, slices follow the source's tasks one at a time", () => {
  const items = [item("R1", "The system MUST send an invite."), item("R2", "招待を取り消す"), item("R3", "Store it")];
  expect(order(specOf(items, { tasks: [task("T1", "R3"), task("T2", "R1")] }))).toEqual([
    "r3-store-it",
    "r1-send-invite after r3-store-it",
    "r2 after r1-send-invite",
  ]);
});

test("where tasks state their dependencies those are kept, through a finished task too", () => {
  const items = [item("R1", "x"), item("R2", "x", { done: true }), item("R3", "x"), item("R4", "x")];
  const tasks = [
    task("1", "R1"),
    task("2", "R2", { done: true, depends_on: ["1"] }),
    task("3", "R3", { depends_on: ["2"] }),
    task("4", "R4"),
  ];
  expect(order(specOf(items, { tasks }))).toEqual(["r1-x", "r3-x after r1-x", "r4-x"]);
});

test("finished and removed requirements stay behind with their criteria, and nothing left is refused", () => {
  const gone = [
    item("R1", "Old", { change: "removed" }),
    item("R2", "Done", { done: true }),
    item("AC1", "Of the old"),
  ];
  const edges = [{ from: "AC1", to: "R1", relation: "verifies" as const }];
  const { plan, notes } = Either.getOrThrow(projectPlan(specOf([...gone, item("R3", "New")], { edges }), settingOf()));

  expect(plan.spec).toMatchObject({ requirements: [{ id: "R3" }], criteria: [] });
  expect(notes).toEqual([
    "R1 is not planned, as the spec removes it.",
    "R2 is not planned, as the spec marks it as done.",
  ]);
  expect(projectPlan(specOf(gone), settingOf())).toMatchObject({
    left: { kind: "input", findings: [{ code: "no-requirements" }] },
  });
});

test("an architect's loose spelling is put right, and what is not its to set is dropped", async () => {
  const spec = specOf([item("R1", "Send", { source: { file: "", line: 1, id: "FR-001" } }), item("CTX1", "Why")]);
  const result = {
    mode: "greenfield",
    epics: [
      { id: "Send Invite", summary: "Sending", reachability: "POST /invites", probe: { boot: ["rm", "-rf", "."] } },
    ],
    slices: [
      {
        id: "Send Invite",
        epic_id: "Send Invite",
        definition: "Send",
        derived_from: ["fr-001", "CTX1"],
        depends_on: ["Send Invite", "run"],
        verification: [],
      },
      { id: "run", epic_id: "Send Invite", definition: "Docs", expect_red: false, writes: null },
    ],
  };
  const { plan, notes } = await planned(spec, [result], settingOf(["test/send-invite.test.js"]));

  expect(plan.mode).toBe("brownfield");
  expect(plan.epics).toEqual([
    expect.objectContaining({ id: "send-invite-epic", reachability: { feature: "POST /invites" } }),
  ]);
  expect(plan.epics[0]).not.toHaveProperty("probe");
  expect(plan.slices).toMatchObject([
    {
      id: "send-invite",
      derived_from: ["R1"],
      depends_on: ["run-slice"],
      verification: [{ target: "test/send-invite-2.test.js" }],
    },
    { id: "run-slice", verification: [] },
  ]);
  expect(notes).toEqual([expect.stringMatching(/^Repaired: .*itself/)]);
});

test("a cycle, a path out of the repository and a misshapen answer each go back with the cause", async () => {
  const slice = (id: string, more = {}) => ({ id, epic_id: "e", definition: id, derived_from: ["R1"], ...more });
  const epics = [{ id: "e", summary: "E" }];
  const { prompts } = await planned(specOf([item("R1", "x")]), [
    { epics, slices: [{ id: "a" }] },
    { epics, slices: [slice("a", { depends_on: ["b"], writes: ["../x"] }), slice("b", { depends_on: ["a"] })] },
    { epics, slices: [slice("a")] },
  ]);

  expect(prompts[1]).toContain("slices[0].definition is missing.");
  expect(prompts[2]).toMatch(/<data name="reasons">(?=[^]*\.\.\/x)(?=[^]*a.* → .*b)/);
});

test("the architect sees a bounded listing with no source, and background gives way to what must be built", async () => {
  const tests = Array.from({ length: 5000 }, (_, index) => `test/t${index}.test.js`);
  const spec = specOf([item("R1", "Must be built"), item("CTX1", "word ".repeat(200_000))]);
  const result = {
    epics: [{ id: "e", summary: "E" }],
    slices: [{ id: "a", epic_id: "e", definition: "A", derived_from: ["R1"] }],
  };
  const { prompts, notes } = await planned(spec, [result], settingOf([...tests, "src/secret-name.js"]));

  expect(prompts[0]!.match(/^test\/t\d+/gm)).toHaveLength(200);
  expect(prompts[0]!.match(/Must be built|secret-name|word word/g)).toEqual(["Must be built"]);
  expect(notes).toEqual(["The architect was not shown the spec's context, as the prompt had no room for that."]);
});

test("with no model, an id has the words that tell its requirement from the others", () => {
  const contents = [
    "Art list\n**User Story:** As an artist, I want one list.",
    "**User Story:** As a caller, I want to export reports, so that I can share them.",
    "1. Core Engine: Parse the config file",
    "1. Core Engine: The engine must retry failed jobs",
  ];
  const { plan } = Either.getOrThrow(
    projectPlan(specOf(contents.map((each, at) => item(`R${at + 1}`, each))), settingOf()),
  );
  expect(plan.slices.map(({ id }) => id)).toEqual([
    "r1-art-list",
    "r2-export-reports",
    "r3-parse-config-file",
    "r4-retry-failed-jobs",
  ]);
});

test("terms and the stories of criteria travel in the plan, and the architect is shown each once", async () => {
  const items = [
    item("G1", "An admin invites", { kind: "goal" }),
    item("G2", "Grow", { kind: "goal" }),
    item("T1", "Invite: a token", { kind: "term" }),
    item("R1", "Send"),
    item("AC1", "It is listed"),
  ];
  const spec = specOf(items, { edges: [{ from: "AC1", to: "G1", relation: "derived_from" }] });
  const { plan, prompts } = await planned(spec, [answerOf([sliceOf("a", ["R1", "AC1"])])]);

  expect(plan.spec!.constraints).toEqual([
    { id: "G1", content: "Background to AC1, and no work of its own: An admin invites" },
    { id: "T1", content: "A term of the spec: Invite: a token" },
  ]);
  expect(prompts[0]!.match(/An admin invites|a token|AC1 \(part of G1\)/g)).toHaveLength(3);
});

test.each([
  [
    "node-test",
    "package.json",
    '{"main":"src/app.js","bin":{"x":"cli.js"},"scripts":{"start":"node s.js","lint":"no"}}',
    " (main: src/app.js; scripts.start: node s.js; bin x: cli.js)",
  ],
  ["pytest", "pyproject.toml", '[project.scripts]\nx = "app.cli:main"\n', " (project.scripts x: app.cli:main)"],
  ["cargo", "Cargo.toml", '[[bin]]\nname = "x"\npath = "src/x.rs"\n', " (bin x: src/x.rs)"],
  ["node-test", "package.json", "{ broken", ""],
])("the architect sees the entry points that a %s project's %s declares", async (id, file, text, shown) => {
  const open = settingOf();
  const projects = [{ root: "", profile: open.profiles.find((each) => each.id === id)! }];
  const setting = { ...open, profile: id, projects, listing: { files: [file], texts: new Map([[file, text]]) } };
  const { prompts } = await planned(specOf([item("R1", "x")]), [answerOf([sliceOf("a", ["R1"])])], setting);
  expect(blockIn(prompts[0], "packages")).toBe(file + shown);
});
