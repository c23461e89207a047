import { chmodSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { creating, failure, newTask, run } from "./task-fixture.js";

function loading(content: string | Uint8Array, cwd = scratchFolder()) {
  writeFiles(cwd, { "scripts/edits.yaml": content });
  return creating("script:scripts/edits.yaml", { cwd });
}
const scriptOf = (units: object) => JSON.stringify({ version: 1, units });
const only = (action: object) => scriptOf({ a: { "code-writer": [action] } });
const briefed = (unit: string, role: string, attempt: number) => newTask({ brief: { unit, role, attempt } });

test("a script is shown as scripted and costs nothing", async () => {
  const agent = await run(loading(only({ say: "Hello.", result: { findings: [] } })));
  const task = newTask();
  expect(agent).toMatchObject({ label: "scripted (edits.yaml)", scripted: true });
  expect(await run(agent.run(task))).toEqual({ status: "finished", message: "Hello.", result: { findings: [] } });
  expect(task.usage()).toEqual([{ inputTokens: 0, outputTokens: 0, usd: 0 }]);
  expect(task.transcript()).toBe("Hello.\n");
});

test("attempt n takes action n, the last repeats, and * covers the rest", async () => {
  const any = [{ say: "any" }];
  const agent = await run(loading(scriptOf({ a: { w: [{ say: "1" }, { say: "2" }] }, "*": { w: any, r: any } })));
  const tasks = [1, 2, 3].map((n) => briefed("a", "w", n)).concat(briefed("constructor", "w", 1), briefed("a", "r", 1));
  const outcomes = await Promise.all(tasks.map((task) => run(agent.run(task))));
  expect(outcomes.map(({ message }) => message)).toEqual(["1", "2", "2", "any", "any"]);
});

test("a task with no entry fails and says so", async () => {
  expect(await run((await run(loading(only({})))).run(briefed("b", "reviewer", 1)))).toEqual({
    status: "failed",
    message: expect.stringContaining('no entry for the reviewer of "b"'),
  });
});

test("an action copies, then writes, appends and deletes", async () => {
  const home = scratchFolder();
  const task = newTask();
  writeFiles(home, { "scripts/files/deep/.copied": "c", "scripts/files/run": "", "scripts/files/x": "copy" });
  chmodSync(`${home}/scripts/files/run`, 0o755);
  writeFiles(task.cwd, { "old/file": "", kept: "k" });
  symlinkSync("kept", `${task.cwd}/link`);
  const action = { copy: "files", write: { x: "1" }, append: { x: "2", y: "3" }, delete: ["old/", "link", "absent"] };
  expect((await run((await run(loading(only(action), home))).run(task))).status).toBe("finished");
  expect(readdirSync(task.cwd).sort()).toEqual(["deep", "kept", "run", "x", "y"]);
  expect(["deep/.copied", "x", "y"].map(task.read)).toEqual(["c", "12", "3"]);
  expect(statSync(`${task.cwd}/run`).mode & 0o100).not.toBe(0);
});

test.each([{ write: { "link/x": "" } }, { append: { "link/kept": "more" } }, { delete: ["link/kept"] }])(
  "%j cannot leave the folder through a link",
  async (action) => {
    const outside = scratchFolder();
    const task = newTask();
    writeFiles(outside, { kept: "" });
    symlinkSync(outside, `${task.cwd}/link`);
    const outcome = await run((await run(loading(only(action)))).run(task));
    expect(outcome).toEqual({ status: "failed", message: expect.stringContaining("outside the working folder") });
    expect(readdirSync(outside)).toEqual(["kept"]);
  },
);

test("a sleep past the deadline is stopped before any edit", async () => {
  const task = newTask({ timeoutMs: 20 });
  const agent = await run(loading(only({ sleep_ms: 600_000, write: { x: "" } })));
  expect((await run(agent.run(task))).status).toBe("limit");
  expect(readdirSync(task.cwd)).toEqual([]);
});

test.each(["utf8", "utf16le"] as const)("YAML saved on Windows as %s means the same", async (encoding) => {
  const text =
    "\uFEFFversion: 1\nunits:\n  1.10:\n    w:\n      - write:\n          x: |\n            a\n            b\n";
  const task = briefed("1.10", "w", 1);
  await run((await run(loading(Buffer.from(text.replaceAll("\n", "\r\n"), encoding)))).run(task));
  expect(task.read("x")).toBe("a\nb\n");
});

test("a script may repeat an action by an alias, and its result keeps a null", async () => {
  const text =
    "version: 1\nunits:\n  a:\n    w: &same\n      - { say: !!str 1, result: { x: null } }\n  b:\n    w: *same\n";
  const outcome = await run((await run(loading(text))).run(briefed("b", "w", 1)));
  expect(outcome).toEqual({ status: "finished", message: "1", result: { x: null } });
});

test.each<[string, string | Uint8Array, RegExp]>([
  ["nothing in it", "", /"version" is missing/],
  ["another version", "version: 2\nunits: {}", /line 1: version is 2, but must be 1/],
  ["an unknown key", "version: 1\nunits:\n  a:\n    w:\n      - wrte: {}", /line 5: .*"wrte".*Did you mean "write"/],
  ["a duplicate key", "version: 1\nversion: 1\nunits: {}", /line 2: Duplicate key/],
  ["a second document", "version: 1\nunits: {}\n---\na: 1", /line 3: A second document/],
  ["an unknown tag", "version: 1\nunits: !mine {}", /line 2: .*tag/],
  ["an alias to nothing", "version: 1\nunits: *nothing", /alias/],
  ["endless nesting", "[".repeat(20_000), /50 levels/],
  ["no actions", scriptOf({ a: { w: [] } }), /units\.a\.w is an empty list/],
  ["two faults", only({ sleep_ms: -1, write: { x: 1 } }), /sleep_ms[^]*write\.x is 1, but must be text/],
  ["a path above the folder", only({ write: { "a/../../x": "" } }), /outside/],
  ["an absolute path", only({ append: { "/x": "" } }), /outside/],
  ["a path in .git", only({ delete: [".GIT"] }), /\.git/],
  ["the folder itself to delete", only({ delete: ["a/../"] }), /names no file/],
  ["a missing folder to copy", only({ copy: "absent" }), /"absent" is not a folder/],
  ["bytes that are not text", Buffer.from([0xc3, 0x28]), /UTF-8/],
  ["too many bytes", "#".repeat(17 << 20), /larger than 16 MiB/],
])("a script with %s is refused", async (_, content, message) => {
  expect(await failure(loading(content))).toMatchObject({
    _tag: "AgentSpecError",
    message: expect.stringMatching(message),
  });
});

test.each([
  ["script:", /no file/],
  ["script:absent.yaml", /absent\.yaml does not exist/],
  ["script:.", /not a regular file/],
])("%j is refused", async (spec, message) => {
  expect((await failure(creating(spec))).message).toMatch(message);
});
