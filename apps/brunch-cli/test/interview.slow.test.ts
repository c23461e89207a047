import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test, vi } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { codeFor } from "../../../tools/testing/scripted-edits.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { readChoice, readComments, readInput } from "../src/conversation/read-input.js";
import { BRIEF, PRD, SIDE, WHOLE } from "./interview-script.js";
import { BIN, user } from "./user.js";

function interviewee(units: object = WHOLE) {
  const me = user({ "PRD.md": PRD });
  const script = (given: object) =>
    writeFiles(me.outside, { "talk.json": JSON.stringify({ version: 1, units: given }) });
  script(units);
  const agent = ["--agent", `script:${path.join(me.outside, "talk.json")}`];
  /** Starts a command whose input stays open. */
  function open(program: string, args: string[], env = {}) {
    const { child, ended } = me.start(program, args, env);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const sees = (pattern: RegExp) =>
      vi.waitFor(() => expect(stripVTControlCharacters(output)).toMatch(pattern), { timeout: 60_000 });
    return { child, ended, sees };
  }
  const begin = (...args: string[]) => open(process.execPath, [BIN, ...args, ...agent]);
  function pipe(lines: string[], ...args: string[]) {
    const { child, ended } = begin(...args);
    child.stdin.end(lines.map((line) => `${line}\n`).join(""));
    return ended;
  }
  async function answers(chatId = "chat-1") {
    const { openSpecStore } = await import("@brunchkit/interview");
    const store = openSpecStore(me.dir);
    const { turns } = store.readChat(chatId);
    store.close();
    return turns.filter(({ kind }) => kind === "response");
  }
  return { ...me, script, agent, open, begin, pipe, answers };
}

test("only a number alone, or before a colon and a space, picks an option", () => {
  expect(["2", "2:", "2: and log it"].map(readChoice)).toEqual([
    { option: 2, text: "" },
    { option: 2, text: "" },
    { option: 2, text: "and log it" },
  ]);
  for (const text of ["2 weeks is enough", "2:30 pm", "2.5", "1: this\n2: that"])
    expect(readChoice(text)).toBeUndefined();
  expect(readInput("/health must answer")).toEqual({ kind: "words", text: "/health must answer" });
  expect(readComments("Too long.\nr3: too strict\nreally\n#AC1: vague")).toEqual([
    { code: undefined, text: "Too long." },
    { code: "R3", text: "too strict\nreally" },
    { code: "AC1", text: "vague" },
  ]);
});

test("piped answers take an interview through its four phases", async () => {
  const me = interviewee();
  const review = ["yes", "R2: too strict", "R1: keep it", "/accept", "/send", "/accept", "/spec", "/accept"];
  const { exit, stdout, stderr } = await me.pipe(
    [BRIEF, "", "7", "/nope", "2 weeks is enough", "yes", "2: and send reminders", "/next", ...review],
    "interview",
    "--json",
  );

  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({ exit: 0, finished: true, specId: "spec-1", phase: "done" });
  expect(await me.answers()).toMatchObject([
    { text: BRIEF },
    { text: "2 weeks is enough" },
    { action: "accept" },
    { option: 2, text: "and send reminders" },
    { action: "next" },
    { comments: { R2: "too strict" }, text: "R1: keep it" },
    { action: "accept" },
    { action: "accept" },
  ]);
  expect(stderr).toMatch(
    /\+ G1 goal: Owners[^]*Grounding \(1 of 4\)[^]*in the code\n.*package.json[^]*web \(provisional\)[^]*How long.*\nWhy it matters[^]*2 +One week \(recommended\)/,
  );
  expect(stderr).toMatch(/\+ R2 .*\(new\)\n- R1 .*\(removed\)[^]*not sent[^]*~ R1 .*\(changed\)\n +was: Reminders/);
  expect(stderr).toMatch(
    /\n {2}R1 .*\n\+ {3}AC1 .*\n\+ {5}EX1 .*\n\+ {5}EX2 \[must not happen\][^]*brunch serve spec-1/,
  );
  expect(stderr).not.toContain("\u001b");
});

test("a candidate is read in full, and only /accept takes it", async () => {
  const me = interviewee();
  const { exit, stdout } = await me.pipe([BRIEF, "Speed this up!", "1", "/accept", "/accept 2"], "interview");

  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /1 +Plain[^]*Trade-offs[^]*Critique +Sound[^]*Nothing limits[^]*\+ R1 Plain[^]*from 1 to 2[^]*brunch serve spec-1/,
  );
  expect((await me.answers()).slice(1)).toMatchObject([{ action: "speed-up" }, { action: "accept", option: 2 }]);
});

test("nothing is stored without an agent, or for someone who leaves at the first question", async () => {
  const me = interviewee();
  const unset = await me.brunch("interview");
  expect(unset).toMatchObject({ exit: 3, stdout: "" });
  expect(await me.pipe(["/speed-up", "/quit"], "interview")).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining("Nothing was stored"),
  });
  expect(existsSync(path.join(me.dir, ".git/brunch/brunch.db"))).toBe(false);
});

test("a failed agent keeps the words, and an open question is not asked for twice", async () => {
  const me = interviewee({ "*": { observer: WHOLE["*"].observer } });
  const failed = await me.pipe([BRIEF], "interview");
  expect(failed).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/answers are kept[^]*brunch interview spec-1 --agent script:/),
  });

  me.script({ "*": { interviewer: WHOLE["*"].interviewer } });
  const resumed = await me.pipe(["1"], "interview");
  expect(resumed.stdout).toMatch(/Resuming spec-1[^]*You +Team owners[^]*How long[^]*observer could not capture/);
  expect(resumed.exit).toBe(1);

  me.script({ "*": { observer: WHOLE["*"].observer } });
  await me.pipe(["/quit"], "interview");
  const calls = readdirSync(path.join(me.dir, ".git/brunch/chats"));
  expect(await me.pipe(["/quit"], "interview", "spec-1")).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/You +One day[^]*How long/),
  });
  expect(readdirSync(path.join(me.dir, ".git/brunch/chats"))).toEqual(calls);
});

test("a path is imported once, and an answer to a turn that has passed is shown and not stored", async () => {
  const me = interviewee({ "*": WHOLE["*"] });
  const first = me.begin("interview", "PRD.md");
  await first.sees(/Imported PRD.md as spec-1[^]*How long/);
  expect((await me.pipe(["1", "/quit"], "interview", "./PRD.md")).stdout).toMatch(/Resuming spec-1[^]*imported before/);
  first.child.stdin.end("A fortnight.\n/quit\n");

  expect((await first.ended).stdout).toMatch(/another window[^]*You wrote:\n +A fortnight\.[^]*question 2/);
  expect(await me.answers()).toMatchObject([{ option: 1 }]);
  expect((await me.pipe(["/quit"], "interview", "PRD.md", "--new")).stdout).toContain("as spec-2");
});

test("candidates for a spec that has changed are not accepted, but offered again", async () => {
  const me = interviewee();
  const talk = me.begin("interview");
  talk.child.stdin.write(`${BRIEF}\n/speed-up\n`);
  await talk.sees(/Critique/);
  const { openSpecStore } = await import("@brunchkit/interview");
  const store = openSpecStore(me.dir);
  const changes = [{ op: "edit", code: "G1", content: "Anyone can invite." }] as const;
  store.applyChangeset({ specId: "spec-1", baseRevision: 1, changes, author: "person", cause: "an edit" });
  store.close();
  talk.child.stdin.end("/accept 1\n/quit\n");

  expect((await talk.ended).stdout).toMatch(/changed somewhere else[^]*· candidates[^]*To resume/);
  expect(await me.answers()).toHaveLength(2);
});

test("Ctrl-C while an agent works exits 130, and says how to resume", async () => {
  const me = interviewee({ "*": { ...WHOLE["*"], interviewer: [{ sleep_ms: 600_000 }] } });
  const { child, ended, sees } = me.begin("interview", "--json");
  child.stdin.write(`${BRIEF}\n`);
  await sees(/is thinking/);
  child.kill("SIGINT");

  const { exit, stdout } = await ended;
  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({
    exit: 130,
    next: expect.stringContaining("brunch interview spec-1"),
  });
  expect(await me.answers()).toMatchObject([{ text: BRIEF }]);
});

// `script` gives the CLI a real terminal. Its options are those of util-linux.
test.skipIf(process.platform !== "linux" || !hasTool("script"))(
  "on a terminal a line can be edited, a paste is one answer, text fits, and Ctrl-C keeps unsent comments",
  async () => {
    const me = interviewee({
      ...WHOLE,
      "turn-7": WHOLE["turn-5"],
      "turn-9": {
        interviewer: [
          {
            result: {
              review: { text: "All.", changes: [{ op: "add", kind: "requirement", content: "Links expire." }] },
            },
          },
        ],
      },
    });
    const line = [process.execPath, BIN, "interview", ...me.agent].map((word) => `'${word}'`).join(" ");
    const { child, ended, sees } = me.open("script", ["-qec", `stty rows 30 cols 50; exec ${line}`, "/dev/null"], {
      TERM: "xterm",
      NO_COLOR: "1",
    });
    const steps = [
      [/want to build[^]*› /, `\u001b[200~${BRIEF}\r\r/quit\u001b[201~\r`],
      [/How long[^]*› /, "2 weekz\u007fs\r"],
      [/Grounding.*summary[^]*› /, "yes\r"],
      [/Design.*summary[^]*› /, "yes\r"],
      [/review[^]*› /, "R1: when?\r"],
      [/Not sent yet[^]*› /, "\u0003"],
    ] as const;
    for (const [prompt, keys] of steps) {
      await sees(prompt);
      child.stdin.write(keys);
    }

    const { exit, stdout } = await ended;
    expect(exit).toBe(130);
    expect(await me.answers()).toMatchObject([
      { text: `${BRIEF}\n\n/quit` },
      { text: "2 weeks" },
      {},
      {},
      { comments: { R1: "when?" } },
    ]);
    expect(stdout).not.toMatch(/\[\d+m/);
    const long = stripVTControlCharacters(stdout)
      .split(/[\r\n]/)
      .filter(({ length }) => length > 50);
    expect(long).toEqual([expect.stringContaining("brunch interview spec-1")]);
  },
);

test("a side chat shows its mentions, and changes the spec only on a yes", async () => {
  const me = interviewee({ ...SIDE, "turn-6": SIDE["turn-4"] });
  await me.brunch("spec", "import", "PRD.md");
  const said = ["Why #R1?", "/edit", "Make it a month.", "", "yes, but say it again", "yes", "And now?"];
  const { exit, stdout } = await me.pipe(said, "chat", "spec-1");

  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /#R1 attached \(v1[^]*proposal-1[^]*~ R1 Links last a month[^]*was: Links last a week[^]*proposal-2[^]*revision 2[^]*AC1 \(because of R1\)[^]*#R1 refreshed \(v2/,
  );
  expect(stdout).not.toContain("\u001b");
  expect((await me.brunch("chat")).stdout).toMatch(/spec-1 +Invitations\n +chat-1 +edit: Why #R1\?/);
  expect(await me.json("chat", "--accept", "proposal-1")).toMatchObject({
    exit: 2,
    value: { findings: [{ code: "stale-revision" }] },
  });
});

test("a message takes one turn, and leaves its proposal for --accept", async () => {
  const me = interviewee({ ...SIDE, "turn-2": SIDE["turn-4"] });
  await me.brunch("spec", "import", "PRD.md");
  const turn = await me.json("chat", "spec-1", "Make it a month.", "--edit", ...me.agent);
  expect(turn.value).toMatchObject({
    proposals: [{ state: "open" }],
    next: expect.stringContaining("chat chat-1 --accept proposal-1"),
  });

  const accepted = await me.json("chat", "chat-1", "--accept", "proposal-1", ...me.agent);
  expect(accepted).toMatchObject({ exit: 0, value: { revision: 2, inDoubt: ["AC1"] } });
});

test("a halt is listed as a chat, and answered there", async () => {
  const me = interviewee();
  const asks = { ...codeFor("a"), result: { blocked: "Monday or Sunday?" } };
  await me.brunch(...me.plan(planOf([sliceOf("a")]), { a: { "code-writer": [asks] } }), "--yes");
  const [, chatId = ""] = /(halt:\S+)\n +Monday or Sunday/.exec((await me.brunch("chat")).stdout) ?? [];

  const { exit, stdout } = await me.pipe(["", "Monday."], "chat", chatId);
  expect({ exit, stdout }).toEqual({
    exit: 0,
    stdout: expect.stringMatching(/What happened[^]*is stored[^]*brunch resume/),
  });
  expect((await me.json("chat")).value.chats).toMatchObject([{ chatId, waitingFor: "nobody" }]);
});
