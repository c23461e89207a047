import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { codeFor } from "../../../tools/testing/scripted-edits.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { BIN, user } from "./user.js";

const PRD = `# Invites

## Requirements

- Invites expire after 7 days.
  - Given an invite of 8 days, when it is used, then it is refused.
  - Given an invite of 6 days, when it is used, then it is accepted.
  - Given an expired invite, when it is listed, then it is grey.
- Admins can list invites.
`;
const FOURTEEN = "Invites expire after 14 days.";
const SUGGESTED = "Given an invite of 15 days, when it is used, then it is refused.";
const VERDICTS = [
  { need: 1, kind: "edit", content: SUGGESTED, reason: "The period is longer." },
  { need: 2, kind: "question", question: "Is 6 days\u001b[2J still the edge?" },
  { need: 3, kind: "confirm", reason: "It names no period." },
];

/** Someone who has stored the PRD as spec-1. */
async function owner() {
  const me = user({ "PRD.md": PRD });
  expect(await me.json("spec", "import", "PRD.md")).toMatchObject({
    exit: 0,
    value: { specId: "spec-1", revision: 1 },
  });
  return {
    ...me,
    edit: (...args: string[]) => me.brunch("spec", "edit", "spec-1", ...args),
    read: async () => (await me.json("spec", "show", "spec-1")).value,
    /** The arguments for an agent that takes one action in one role. */
    agent(role: string, action: object): string[] {
      writeFiles(me.outside, { "agent.json": JSON.stringify({ version: 1, units: { "*": { [role]: [action] } } }) });
      return ["--agent", `script:${path.join(me.outside, "agent.json")}`];
    },
  };
}

test("with no store and no run, looking creates nothing", async () => {
  const me = user();

  expect(await me.json("status", "--all")).toMatchObject({ exit: 0, value: { specs: [], runs: [], questions: [] } });
  expect(await me.brunch("spec", "list")).toMatchObject({ exit: 0, stdout: expect.stringContaining("spec import") });
  expect((await me.json("spec", "show", "spec-1")).value.findings).toMatchObject([{ code: "unknown-spec" }]);
  expect(existsSync(path.join(me.dir, ".git/brunch"))).toBe(false);
});

test.each([
  [["spec", "edit", "spec-1"], /Name an item/],
  [["spec", "edit", "spec-1", "R1", "words", "--remove"], /no words/],
  [["spec", "edit", "spec-1", "R1", "words", "--add", "goal"], /words alone/],
  [["spec", "edit", "spec-1", "R1", "--link", "R2"], /verifies:R3[^]*brunch spec edit --help/],
  [["spec", "reconcile", "spec-1", "--apply", "1", "--apply", "2"], /one need at a time/],
  [["spec", "export", "spec-1", "--out", "spec.txt"], /which format/],
  [["spec", "export", "spec-1", "--out", "spec.md", "--format", "yaml"], /means markdown/],
  [["spec", "show", "src", "R1"], /Only a stored spec/],
  [["remember", " "], /nothing to remember/],
  [["status", "7f3a", "--all"], /no run/],
])("%j exits 2 and names the cause", async (args, cause) => {
  expect(await user().json(...args)).toMatchObject({
    exit: 2,
    value: { ok: false },
    stderr: expect.stringMatching(cause),
  });
});

test("an edit with no agent shows its diff, its needs and the stale slices, and is in the log", async () => {
  const me = await owner();
  await me.brunch("plan", "spec-1", "--no-model");
  const { exit, stdout, stderr } = await me.edit("r1", FOURTEEN, "--message", "legal\u001b[2J asked");

  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /after \[-7-\]\{\+14\+\} days[^]*in doubt \(3\)\n {2}need 1 {2}AC1[^]*Stale slices \(1\)\n.*R1 changed[^]*spec reconcile spec-1/,
  );
  expect(stderr).toMatch(/^.*stay unclassified, as no agent is set up.*\n$/);
  expect((await me.brunch("spec", "log", "spec-1", "R1")).stdout).toMatch(
    /^Revision 2 .* person: legal\\u001b\[2J asked\n.*\[-7-\][^]*Revision 1 .* imported from PRD\.md/,
  );
  expect((await me.brunch("spec", "show", "spec-1", "R1")).stdout).toMatch(
    /^R1 requirement, version 2[^]*Neighbours\n {2}AC1 verifies R1[^]*would put in doubt\n {2}AC1[^]*Revision 2/,
  );
  expect((await me.brunch("spec", "show", "spec-1")).stdout).toMatch(
    /revision 2[^]*In doubt \(3\)[^]*Stale slices \(1\)/,
  );
});

test("flags add, link, unlink and remove, and a changeset that is refused changes nothing", async () => {
  const me = await owner();
  await me.edit("--add", "criterion", "It is sorted.", "--link", "verifies:R2", "--checkability", "manual");
  await me.edit("AC3", "--unlink", "verifies:R1", "--link", "verifies:R2");
  await me.edit("AC2", "--remove", "--base", "3", "--no-model");

  for (const [cause, ...args] of [
    ["stale-revision", "R2", "Late.", "--base", "3"],
    ["dangling-edge", "R2", "Half.", "--link", "refines:R9"],
    ["no terminal", "R2"],
  ])
    expect(await me.edit(...args)).toMatchObject({ exit: 2, stderr: expect.stringContaining(cause!) });
  const { revision, items, edges } = await me.read();
  expect(revision).toBe(4);
  expect(items.at(-1)).toMatchObject({ code: "AC4", content: "It is sorted.", checkability: "manual" });
  expect(edges.map(({ from, to }: { from: string; to: string }) => `${from} ${to}`)).toEqual([
    "AC1 R1",
    "AC4 R2",
    "AC3 R2",
  ]);
});

test("an edit waits for its needs to be classified, and reconcile settles them by number", async () => {
  const me = await owner();
  const agent = me.agent("reconciler", { result: { verdicts: VERDICTS } });

  expect(await me.json("spec", "edit", "spec-1", "R1", FOURTEEN, ...agent)).toMatchObject({
    exit: 0,
    value: { revision: 2, confirmed: 1, needs: [{ verdict: { kind: "edit" } }, { verdict: { kind: "question" } }] },
  });
  const listed = await me.brunch("spec", "reconcile", "spec-1");
  expect(listed).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/suggested .*\[-8-\]\{\+15\+\}[^]*question +Is 6 days[^]*--apply 1/),
  });
  expect(listed.stdout).not.toContain("\u001b");
  expect((await me.brunch("spec", "reconcile", "spec-1", "--apply", "2")).exit).toBe(2);
  expect((await me.brunch("spec", "reconcile", "spec-1", "--apply", "1")).exit).toBe(0);
  expect(await me.json("spec", "reconcile", "spec-1", "--confirm", "2")).toMatchObject({
    exit: 0,
    value: { needs: [] },
  });
  expect((await me.read()).items).toContainEqual(expect.objectContaining({ code: "AC1", content: SUGGESTED }));
});

test("an edit stands when the agent fails, or is interrupted", async () => {
  const me = await owner();
  expect(await me.edit("R1", "They last a week.", ...me.agent("reconciler", { result: {} }))).toMatchObject({
    exit: 0,
    stderr: expect.stringContaining("stay unclassified, as the agent failed"),
  });

  const args = ["spec", "edit", "spec-1", "R1", FOURTEEN, "--json", ...me.agent("reconciler", { sleep_ms: 600_000 })];
  const { child, ended } = me.start(process.execPath, [BIN, ...args]);
  await vi.waitUntil(async () => (await me.read()).revision === 3, { timeout: 120_000 });
  child.kill("SIGINT");
  const { exit, stdout } = await ended;
  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({
    exit: 130,
    ok: true,
    revision: 3,
    unclassified: "Interrupted.",
  });
});

test("review exits 1 on any finding, and never passes for want of an agent", async () => {
  const me = await owner();
  const review = (...args: string[]) => me.brunch("spec", "review", "spec-1", ...args);
  const findings = [{ kind: "contradiction", codes: ["R1", "AC2"], message: "They disagree." }];

  expect(await review("--no-model")).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/R2 has no criterion[^]*verifies:R2/),
  });
  await me.edit("R2", "--remove");
  expect((await review("--no-model")).exit).toBe(0);
  expect(await review()).toMatchObject({ exit: 3, stderr: expect.stringContaining("--no-model") });
  expect(await review(...me.agent("spec-reviewer", { result: { findings } }))).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining("Contradictions (1)\n  R1, AC2: They disagree."),
  });
});

test("an export replaces no file without --force, and its YAML imports back whole", async () => {
  const me = await owner();
  const exported = (...args: string[]) => me.brunch("spec", "export", ...args);
  await me.edit(
    "--add",
    "example",
    "An invite: “ünïcode”\n\n# kept",
    "--polarity",
    "negative",
    "--link",
    "verifies:AC1",
  );

  expect(await exported("spec-1", "--out", "PRD.md")).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(readFileSync(path.join(me.dir, "PRD.md"), "utf8")).toBe(PRD);
  await exported("spec-1", "--out", "PRD.md", "--force");
  expect(readFileSync(path.join(me.dir, "PRD.md"), "utf8")).toBe((await exported("spec-1")).stdout);

  expect((await exported("spec-1", "--out", "out/invites.yml")).stdout).toContain("holds the spec's examples");
  await me.brunch("spec", "import", "out/invites.yml");
  const first = await me.read();
  const second = (await me.json("spec", "show", "spec-2")).value;
  expect(second).toMatchObject({ title: first.title, items: first.items, edges: first.edges, tasks: first.tasks });
});

test("cook warns of a stale plan, and status --all sorts the specs, the other runs and the questions", async () => {
  const me = await owner();
  const asks = { a: { "code-writer": [{ ...codeFor("a"), result: { blocked: "Monday or Sunday?" } }] } };
  const slices = [{ id: "a", epic_id: "e", definition: "A", derived_from: ["R1", "R2"] }];
  const planner = [{ result: { epics: [{ id: "e", summary: "E" }], slices } }];
  const [, ...agent] = me.plan(planOf([sliceOf("a")]), { ...asks, plan: { planner } });
  const cook = (...args: string[]) => me.json("cook", "--replan", "off", ...agent, ...args);
  const other = (await cook("--yes")).value.runId;
  await me.brunch("plan", "spec-1", "--force", ...agent);
  await me.edit("R2", "Admins can search invites.");
  const warning = /spec-1 has changed since this plan was made.* a \(R2\)/;

  expect(await cook()).toMatchObject({ exit: 2, stderr: expect.stringMatching(warning) });
  const earlier = await cook("--yes");
  const latest = await cook("--yes");
  expect(earlier.stderr).toMatch(warning);
  await me.brunch("remember", "Revoke an invite. At once.");
  expect((await me.brunch("spec", "show", "spec-2")).stdout).toContain("Revoke an invite. At once.");
  await me.brunch("spec", "import", "PRD.md");

  expect((await me.json("status", "--all")).value).toMatchObject({
    specs: [
      { state: "blocked", runId: latest.value.runId },
      { state: "draft", title: "Revoke an invite" },
      { state: "ready" },
    ],
    runs: [{ runId: other }],
    questions: expect.arrayContaining([
      expect.objectContaining({ runId: other, unit: "a", text: "Monday or Sunday?" }),
    ]),
  });
  expect((await me.brunch("status", "--all")).stdout).toMatch(
    /^Draft \(1\)[^]*interview spec-2[^]*Ready \(1\)[^]*Blocked \(1\)[^]*has halted[^]*Runs of no stored spec \(1\)[^]*Monday[^]*brunch answer/,
  );
});

// `script` gives the CLI a real terminal. Its options are those of util-linux.
describe.skipIf(process.platform !== "linux" || !hasTool("script"))("on a terminal", () => {
  const shell = (...words: string[]): string => words.map((word) => `'${word}'`).join(" ");
  const brunch = (...args: string[]): string => shell(process.execPath, BIN, "spec", ...args);

  /** The editor is a shell script, whose `$1` is the file. */
  function terminal(me: Awaited<ReturnType<typeof owner>>, line: string, editor: string) {
    writeFiles(me.outside, { "editor.sh": editor });
    const VISUAL = shell("sh", path.join(me.outside, "editor.sh"));
    return me.start("script", ["-qec", line, "/dev/null"], { TERM: "dumb", VISUAL, TMPDIR: me.outside });
  }

  test("words typed in the editor are applied if another item moved meanwhile, and kept if that item did", async () => {
    const me = await owner();
    const racing = (code: string, words: string) =>
      terminal(
        me,
        brunch("edit", "spec-1", "R2"),
        `echo ${words} >> "$1"; ${brunch("edit", "spec-1", code, "Theirs.")}`,
      ).ended;

    expect((await racing("R1", "Mine.")).exit).toBe(0);
    const { exit, stdout } = await racing("R2", "Again.");
    expect(exit).toBe(2);
    expect(readFileSync(/kept in (\S+)/.exec(stdout)![1]!, "utf8")).toBe("Admins can list invites.\nMine.\nAgain.\n");
    expect((await me.read()).items).toContainEqual(expect.objectContaining({ code: "R2", content: "Theirs." }));
  });

  test("reconcile walks the needs, and leaves open those that are skipped", async () => {
    const me = await owner();
    await me.edit("R1", FOURTEEN, "--no-model");
    const verdicts = [...VERDICTS.slice(0, 2), { need: 3, kind: "question", question: "Still grey?" }];
    const line = brunch("reconcile", "spec-1", ...me.agent("reconciler", { result: { verdicts } }));
    const { child, ended } = terminal(me, line, 'echo Reworded. > "$1"');
    child.stdin.write("a\nwhat\ne\ns\n");

    expect(await ended).toMatchObject({ exit: 1, stdout: expect.stringMatching(/\[a\]pply[^]*In doubt \(1\)/) });
    const { items, needs } = await me.read();
    expect(needs).toMatchObject([{ code: "AC3" }]);
    expect(items.map(({ content }: { content: string }) => content)).toEqual(
      expect.arrayContaining([SUGGESTED, "Reworded."]),
    );
  });
});
