import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { revisePlan } from "../src/index.js";
import { fixPlanFile } from "../src/plan-file.js";
import { promptIn, refusal, workplace } from "./workplace.js";

const PLAN = `mode: brownfield
epics:
  - id: e
    summary: Importing # keep this short
    examples: [{ id: x, run: [node, cli.mjs, held-out-input] }]
slices:
  - id: importer
    epic_id: e
    definition: Read and parse the file.
    verification: [{ kind: unit-test, target: tests/importer.test.mjs }]
`;
const edits = (after: string) => ({
  result: {
    edits: [
      { op: "add_slice", slice: { id: "parser", epic_id: "e", definition: "Parse it.", writes: ["src/parser.mjs"] } },
      { op: "set_dependencies", id: "importer", depends_on: [after] },
    ],
  },
});
const wish = "split the importer";

test("edits that break the plan go back, and sound ones are shown as a diff and made once approved", async () => {
  const here = workplace({ "plan.yaml": PLAN });
  const options = { ...here.options({ reviser: [edits("ghost"), edits("parser")] }), wish };

  const declined = await revisePlan({ ...options, approve: () => false });
  expect([declined.applied, here.read("plan.yaml")]).toEqual([false, PLAN]);
  expect(declined.diff).toMatch(/^\+ {2}- id: parser$/m);
  expect(here.log("reviser-2")).not.toContain("held-out-input");
  await expect(promptIn(here.log("reviser-2"))).toMatchFileSnapshot("snapshots/reviser.txt");

  await revisePlan({ ...options, approve: () => true });
  expect(here.read("plan.yaml")).toMatch(
    /# keep this short[^]*depends_on: \[parser\][^]*target: tests\/parser\.test\.mjs/,
  );
});

test("edits to a plan that has changed meanwhile are refused as stale", async () => {
  const here = workplace({ "plan.yaml": PLAN });
  const mine = PLAN.replace("Read and parse", "Only read");
  const approve = () => (here.write({ "plan.yaml": mine }), true);

  expect(await refusal(revisePlan({ ...here.options({ reviser: [edits("parser")] }), wish, approve }))).toMatch(
    /stale-revision/,
  );
  expect(here.read("plan.yaml")).toBe(mine);
});

test("a fix keeps the file's comments, line ends and encoding", () => {
  const saved = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const here = workplace({ "plan.yaml": saved(PLAN.replace("mode: brownfield", "mode: Brownfield")) });

  expect(fixPlanFile(here.at("plan.yaml"))).toHaveLength(1);
  expect(readFileSync(here.at("plan.yaml"))).toEqual(saved(PLAN));
  expect(fixPlanFile(here.at("plan.yaml"))).toEqual([]);
});

test("an epic that a revision changes gets its seam, and only the new warnings are shown", async () => {
  const old = "  - { id: other, epic_id: e, definition: Docs., expect_red: false }\n";
  const here = workplace({ "plan.yaml": PLAN + old });
  const added = ["c", "d"].map((id) => ({
    op: "add_slice",
    slice: { id, epic_id: "two", definition: id, writes: ["src/c.mjs"] },
  }));
  const result = { edits: [{ op: "add_epic", epic: { id: "two", summary: "Two" } }, ...added] };
  const proposed = await revisePlan({ ...here.options({ reviser: [{ result }] }), wish, approve: () => false });

  expect(proposed.edits.slice(3)).toEqual([
    { op: "add_target", id: "two", kind: "integration-test", target: "tests/two.integration.test.mjs" },
  ]);
  expect(proposed.warnings.map(({ code }) => code)).toEqual(["file-write-conflict"]);
});
