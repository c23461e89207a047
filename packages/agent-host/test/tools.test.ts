import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { callTool, endTurn, lastAnswers } from "../../../tools/messages-double/index.js";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { markedSleep } from "../../sandbox/test/marked-sleep.js";
import { answerTo, loopAgent, runLoop } from "./loop-fixture.js";
import { interruptWhen, newTask } from "./task-fixture.js";

function folderWith(files: Record<string, string | Uint8Array>) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  return cwd;
}
const error = (text: RegExp) => ({ isError: true, text: expect.stringMatching(text) });

test.each([
  ["grep", {}, /no tool "grep".*read, write/],
  ["write", { path: "a" }, /"content" is missing/],
  ["write", { path: 1, content: "" }, /path is 1, but must be text/],
  ["read", { path: "a", lines: 3 }, /Unknown key "lines"/],
  ["blocked", { question: " " }, /question/],
  ["read", { path: "a\0" }, /NUL/],
  ["bash", { command: "echo \0" }, /Cannot run/],
])("%s %j goes back to the model as an error", async (name, input, text) => {
  expect(await answerTo(name, input)).toEqual(error(text));
});

test("a read-only task is offered no write or edit, and cannot call them", async () => {
  const { api, task } = await runLoop([callTool("write", { path: "a", content: "" }), endTurn()], { readOnly: true });
  expect(api.requests[0]!.tools!.map(({ name }) => name)).toEqual(["read", "bash", "blocked"]);
  expect([lastAnswers(api.requests[1]!), readdirSync(task.cwd)]).toEqual([[error(/no tool/)], []]);
});

describe("paths", () => {
  test.each([
    ["../outside/new", /outside/],
    ["../work-sibling/new", /outside/],
    ["ROOT/outside/kept", /outside/],
    ["to-folder/kept", /outside/],
    ["to-folder/deep/new", /outside/],
    ["to-file", /outside/],
    ["dangling", /outside/],
    ["dangling/deep", /outside/],
    ["to-dangling", /outside/],
    [".git/config", /\.git/],
    ["sub/.GIT/config", /\.git/],
    [".g\u200cit/config", /\.git/],
    ["to-git/config", /\.git/],
    ["loop", /loop/],
  ])("no file tool will touch %s", async (name, why) => {
    const root = folderWith({ "outside/kept": "old", "work/.git/config": "old" });
    const links = {
      "to-folder": "../outside",
      "to-file": `${root}/outside/kept`,
      dangling: "../outside/new",
      "to-dangling": "dangling",
      "to-git": ".git",
      loop: "loop",
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, `${root}/work/${link}`);
    const path = name.replace("ROOT", root);
    const calls = [
      { name: "read", input: { path } },
      { name: "edit", input: { path, old: "old", new: "new" } },
      { name: "write", input: { path, content: "new" } },
    ];
    const { api } = await runLoop([{ stop: "tool_use", calls }, endTurn()], { cwd: `${root}/work` });
    expect(lastAnswers(api.requests[1]!)).toEqual([error(why), error(why), error(why)]);
    expect([readdirSync(root), readdirSync(`${root}/outside`)]).toEqual([["outside", "work"], ["kept"]]);
    expect(readFileSync(`${root}/outside/kept`, "utf8") + readFileSync(`${root}/work/.git/config`, "utf8")).toBe(
      "oldold",
    );
  });

  test.each([".gitignore", "..odd", "new/deep/file", "inner/file", "ROOT/via/file"])(
    "%s can be written, in a folder reached through a link",
    async (name) => {
      const root = folderWith({ "work/real/kept": "" });
      symlinkSync("work", `${root}/via`);
      symlinkSync("real", `${root}/work/inner`);
      const path = name.replace("ROOT", root);
      expect((await answerTo("write", { path, content: "é" }, { cwd: `${root}/via` })).isError).toBe(false);
      expect(readFileSync(`${root}/work/${name.replace("ROOT/via/", "")}`, "utf8")).toBe("é");
    },
  );

  test("a write leaves a hard-linked original alone, and keeps the mode", async () => {
    const store = folderWith({ file: "old" });
    const cwd = scratchFolder();
    chmodSync(`${store}/file`, 0o700);
    linkSync(`${store}/file`, `${cwd}/file`);
    await answerTo("write", { path: "file", content: "new" }, { cwd });
    expect([store, cwd].map((folder) => readFileSync(`${folder}/file`, "utf8"))).toEqual(["old", "new"]);
    expect(statSync(`${cwd}/file`).mode & 0o777).toBe(0o700);
  });

  test("a pipe is neither read nor written", async () => {
    const cwd = scratchFolder();
    execFileSync("mkfifo", [`${cwd}/pipe`]);
    expect(await answerTo("read", { path: "pipe" }, { cwd })).toEqual(error(/regular file/));
    expect(await answerTo("write", { path: "pipe", content: "" }, { cwd })).toEqual(error(/regular file/));
  });
});

describe("read", () => {
  test.each([
    [{ path: "text" }, { isError: false, text: "a\nb\nc\n" }],
    [
      { path: "text", offset: 2, limit: 1 },
      { isError: false, text: "[lines 2 to 2 of 3]\nb\n" },
    ],
    [{ path: "text", offset: 4 }, error(/only 3 lines/)],
    [{ path: "empty" }, { isError: false, text: "[no output]" }],
    [{ path: "." }, { isError: false, text: "binary\nempty\ntext" }],
    [{ path: "binary" }, error(/binary/)],
    [{ path: "absent" }, error(/does not exist/)],
  ])("answers %j", async (input, answer) => {
    const cwd = folderWith({ text: "a\nb\nc\n", empty: "", binary: "a\0b" });
    expect(await answerTo("read", input, { cwd })).toEqual(answer);
  });

  test.each(["<", "<<"])("a long file keeps its head and tail, and no half of a character (%s)", async (head) => {
    const { text } = await answerTo(
      "read",
      { path: "a" },
      { cwd: folderWith({ a: `${head}${"😀".repeat(50_000)}>` }) },
    );
    expect(text).toMatch(/^\[lines 1 to 1 of 1]\n<.*\n\[… \d+ characters left out …]\n.*>$/);
    expect(text.length).toBeLessThan(30_100);
  });
});

describe("edit", () => {
  test.each([
    ["replacement patterns are text", "a b", "b", "$& $1 $$", "a $& $1 $$"],
    ["CRLF is kept", "a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"],
    ["CRLF is kept on a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["a match may begin with a line end", "a\r\nb\r\n", "\nb", "", "a\r\n"],
    ["CRLF in the input does not enter an LF file", "a\nb\n", "a\r\nb", "x\r\ny", "x\ny\n"],
    ["mixed line ends stay mixed", "a\r\nb\nc\r\n", "b", "x\ny", "a\r\nx\ny\nc\r\n"],
    ["a byte-order mark is kept", "\uFEFFa é", "a", "b", "\uFEFFb é"],
  ])("%s", async (_, before, old, replacement, after) => {
    const cwd = folderWith({ file: before });
    await answerTo("edit", { path: "file", old, new: replacement }, { cwd });
    expect(readFileSync(`${cwd}/file`, "utf8")).toBe(after);
  });

  test.each([
    ["no match", Buffer.from("b"), /not in the file/],
    ["two matches", Buffer.from("aa aa"), /more than once/],
    ["overlapping matches", Buffer.from("aaa"), /more than once/],
    ["Latin-1 text", Buffer.from("aa é", "latin1"), /not UTF-8/],
    ["UTF-16 text", Buffer.from("aa", "utf16le"), /not UTF-8/],
  ])("a file with %s is left as it was", async (_, file, why) => {
    const cwd = folderWith({ file });
    expect(await answerTo("edit", { path: "file", old: "aa", new: "x" }, { cwd })).toEqual(error(why));
    expect(readFileSync(`${cwd}/file`)).toEqual(file);
  });
});

describe("bash", () => {
  test("it runs in the folder, with both streams in order and the exit code", async () => {
    const cwd = scratchFolder();
    const answer = await answerTo("bash", { command: "pwd; echo oops >&2; cat; echo last; exit 4" }, { cwd });
    expect(answer).toEqual({ isError: true, text: `${cwd}\noops\nlast\n\n[exit code 4]` });
  });

  test("long output keeps its head and tail", async () => {
    const { text } = await answerTo("bash", { command: "seq 500000" });
    expect(text).toMatch(/^1\n2\n[^]*left out[^]*\n500000\n$/);
    expect(text.length).toBeLessThan(30_100);
  });

  test("a command that outlasts its timeout is ended, and the task goes on", async () => {
    const sleep = markedSleep();
    expect(await answerTo("bash", { command: sleep.command, timeout_seconds: 0.2 })).toEqual(error(/timed out/));
    expect(sleep.running()).toBe(0);
  });

  test("interrupting the task ends the command and its children", async () => {
    const sleep = markedSleep();
    const { agent } = await loopAgent([callTool("bash", { command: `${sleep.command} & ${sleep.command}` })]);
    await interruptWhen(agent, newTask(), () => sleep.running() === 2);
    expect(sleep.running()).toBe(0);
  });

  test.skipIf(!hasTool("bwrap"))("it runs under the task's confinement", async () => {
    const cwd = scratchFolder();
    const outside = scratchFolder();
    const confinement = { backend: "bubblewrap", writable: [cwd], readOnly: [outside], hidden: [] } as const;
    const answer = await answerTo("bash", { command: `touch in ${outside}/out` }, { cwd, confinement });
    expect([answer, readdirSync(cwd), readdirSync(outside)]).toEqual([error(/Read-only/), ["in"], []]);
  });
});
