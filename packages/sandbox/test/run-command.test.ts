import { chmodSync, readdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { findProgram } from "../src/find-program.js";
import { type BoundedCommand, runCommand } from "../src/index.js";

const env = { PATH: process.env["PATH"] };
const running = (argv: string[], more: Partial<BoundedCommand> = {}) =>
  runCommand({ argv, cwd: scratchFolder(), env, timeoutMs: 120_000, ...more });
const run = (argv: string[], more?: Partial<BoundedCommand>) => Effect.runPromise(running(argv, more));
const failure = (argv: string[], more?: Partial<BoundedCommand>) => Effect.runPromise(Effect.flip(running(argv, more)));

test("a command runs in its folder, and a non-zero exit is an outcome", async () => {
  const cwd = scratchFolder();
  expect(await run(["sh", "-c", "pwd; echo err >&2; exit 7"], { cwd })).toEqual({
    stdout: `${cwd}\n`,
    stderr: "err\n",
    exitCode: 7,
    timedOut: false,
    truncated: false,
  });
});

test("a command ended by a signal has no exit code, and has not timed out", async () => {
  expect(await run(["sh", "-c", "kill -KILL $$"])).toMatchObject({ exitCode: null, timedOut: false });
});

test("no shell parses the arguments", async () => {
  const cwd = scratchFolder();
  const words = ["$(touch a)", "`touch b`", "; touch c", "> d", "*", "$HOME", "", "two words", "'\"\\", "a\nb"];
  expect((await run(["printf", "%s\\0", ...words], { cwd })).stdout).toBe(words.map((word) => `${word}\0`).join(""));
  expect(readdirSync(cwd)).toEqual([]);
});

test("a command gets the environment it is given, and none of ours", async () => {
  const given = { KEPT: "a b\nc", DROPPED: undefined };
  const { stdout } = await run([process.execPath, "-p", "JSON.stringify(process.env)"], { env: given });
  const setByTheSystem = /^(PWD|OLDPWD|SHLVL|_.*)$/;
  expect(Object.entries(JSON.parse(stdout)).filter(([name]) => !setByTheSystem.test(name))).toEqual([
    ["KEPT", "a b\nc"],
  ]);
});

test("a large input arrives whole", async () => {
  expect(Number((await run(["wc", "-c"], { stdin: "é".repeat(4_000_000) })).stdout)).toBe(8_000_000);
});

test("a command need not read its input, and without any it reads none", async () => {
  expect((await run(["true"], { stdin: new Uint8Array(8_000_000) })).exitCode).toBe(0);
  expect(await run(["cat"])).toMatchObject({ exitCode: 0, stdout: "" });
});

test("output past the bound keeps its head and tail, and says how much is gone", async () => {
  const script = "printf head; head -c 5000000 /dev/zero; printf tail; printf short >&2";
  expect(await run(["sh", "-c", script], { maxOutputBytes: 8 })).toMatchObject({
    stdout: "head\n[… 5000000 bytes left out …]\ntail",
    stderr: "short",
    truncated: true,
  });
});

test("output exactly at the bound is whole, even with a character across the middle", async () => {
  expect(await run(["printf", "aéb"], { maxOutputBytes: 4 })).toMatchObject({ stdout: "aéb", truncated: false });
});

test("a missing program, a file that is not executable and a missing folder are errors that name the cause", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { plain: "" });
  expect(await failure(["no-such-program"])).toMatchObject({
    _tag: "SpawnError",
    message: expect.stringContaining("not on PATH"),
  });
  expect((await failure(["./plain"], { cwd })).message).toContain("not an executable file");
  expect((await failure(["true"], { cwd: `${cwd}/absent` })).message).toContain(`${cwd}/absent`);
  expect((await failure([]))._tag).toBe("SpawnError");
  expect((await failure(["echo", "\0"]))._tag).toBe("SpawnError");
});

test("a program is looked up on the given PATH, past folders and plain files of the same name", () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "a/tool/x": "", "b/tool": "", "c/tool": "" });
  chmodSync(`${cwd}/c/tool`, 0o755);
  expect(findProgram("tool", { cwd, env: { PATH: "a:b:c" } })).toBe(`${cwd}/c/tool`);
  expect(findProgram("c/tool", { cwd, env })).toBe(`${cwd}/c/tool`);
  expect(findProgram("sh", { cwd, env: { PATH: "a" } })).toBeUndefined();
});
