import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { openState } from "@brunchkit/state-folder";
import Libsql from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { hasSpecStore } from "../src/index.js";
import { edit, opened, specOf, stored, thrownBy } from "./stores.js";

const fileIn = (root: string) => openState(root, { BRUNCH_HOME: root }).store;

test("a repository has one store, which git neither sees nor cleans, from any of its worktrees", () => {
  const repo = scratchRepository({ ".gitignore": "dist\n" });
  const linked = path.join(repo.outside, "linked");
  repo.git("worktree", "add", "--quiet", "--detach", linked);
  expect(hasSpecStore(repo.dir, repo.env)).toBe(false);
  opened(repo.dir).createSpec();
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  repo.git("clean", "-ffdx");
  expect([hasSpecStore(linked, repo.env), opened(linked).createSpec()]).toEqual([true, "spec-2"]);
});

describe("a file that cannot be used", () => {
  function sql(root: string, statements: string) {
    const db = new Libsql(fileIn(root));
    db.exec(statements);
    db.close();
  }
  /** The bytes of a sound store, after some statements. */
  function sound(statements = "") {
    const root = scratchFolder();
    const { store } = stored(specOf(["AC1 verifies R1"]), opened(root));
    sql(root, statements);
    store.close();
    return readFileSync(fileIn(root));
  }
  const spoilt: [string, string, (root: string) => void][] = [
    ["newer", "newer-store", (root) => writeFileSync(fileIn(root), sound("PRAGMA user_version = 999"))],
    ["another program's", "foreign-store", (root) => sql(root, "CREATE TABLE spec (id)")],
    ["text", "damaged-store", (root) => writeFileSync(fileIn(root), "My notes.\n".repeat(50))],
    ["cut short", "damaged-store", (root) => writeFileSync(fileIn(root), sound().subarray(0, 20_000))],
    ["spoilt in the middle", "damaged-store", (root) => writeFileSync(fileIn(root), sound().fill(7, 32_768, 36_864))],
  ];
  test.each(spoilt)("is refused, and left as it is, if it is %s", (_, code, spoil) => {
    const root = scratchFolder();
    mkdirSync(path.dirname(fileIn(root)), { recursive: true });
    spoil(root);
    const before = readFileSync(fileIn(root));
    const message = expect.stringContaining(fileIn(root));
    expect(thrownBy(() => opened(root))).toMatchObject({ kind: "environment", code, message });
    expect(readFileSync(fileIn(root)).equals(before)).toBe(true);
  });

  test("is refused when a newer Brunch migrates it while it is open", () => {
    const root = scratchFolder();
    const store = opened(root);
    sql(root, "PRAGMA user_version = 999");
    expect(thrownBy(() => store.createSpec())).toMatchObject({ code: "newer-store" });
  });

  test("is called damaged when a row is not JSON", () => {
    const root = scratchFolder();
    const { read } = stored(specOf(["R1"]), opened(root));
    sql(root, "UPDATE item SET body = '{'");
    expect(thrownBy(read)).toMatchObject({ code: "damaged-store" });
  });

  test("is named when its folder is a file", () => {
    const root = scratchFolder();
    writeFiles(root, { folders: "" });
    expect(thrownBy(() => opened(root))).toMatchObject({
      code: "store-failed",
      hint: expect.stringContaining(path.dirname(fileIn(root))),
    });
  });

  test("is refused once it is closed", () => {
    const store = opened();
    store.close();
    expect(thrownBy(() => store.listSpecs())).toMatchObject({ code: "store-closed" });
  });
});

test("NUL, half a surrogate pair and CRLF are kept wherever text is, and name nothing as an id", () => {
  const root = scratchFolder();
  const odd = "a\0b \ud83d c\r\nd \udc00 🫖";
  const { store, specId, changeset } = stored({ ...specOf(["AC1 verifies R1"]), title: odd }, opened(root));
  store.applyChangeset({ ...changeset(edit("R1", odd)), author: odd, cause: odd });
  const chatId = store.createSideChat(specId, { mode: "ask", title: odd });
  store.submitResponse({ chatId, text: odd });
  store.close();
  const again = opened(root);
  expect(again.readSpec(specId)).toMatchObject({ title: odd, items: [{}, { content: odd }] });
  expect(again.readLedger(specId)[0]).toMatchObject({ author: odd, cause: odd });
  expect(again.openNeeds(specId)).toMatchObject([{ after: odd }]);
  expect(again.readChat(chatId)).toMatchObject({ title: odd, turns: [{ text: odd }] });
  for (const id of [odd, `${specId}\0`])
    expect(thrownBy(() => again.readSpec(id))).toMatchObject({ code: "unknown-spec" });
});

describe("processes", () => {
  const WRITER = fileURLToPath(new URL("writer.ts", import.meta.url));
  async function writer(args: string[], mounts?: string[]) {
    const node = [process.execPath, "--conditions=@brunchkit/source", "--import=tsx", WRITER, ...args];
    const [program, ...rest] = mounts
      ? ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", ...mounts, ...node]
      : node;
    const child = spawn(program!, rest, { stdio: ["pipe", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = once(child, "close");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const next = async () => JSON.parse((await lines.next()).value ?? "null");
    await next();
    return { child, ended, next, start: () => void child.stdin.write("\n") };
  }

  test("that make the store and write to it at once lose nothing", async () => {
    const root = scratchFolder();
    const names = ["a", "b", "c", "d"];
    const writers = await Promise.all(names.map((name) => writer(["race", root, name])));
    for (const { start } of writers) start();
    expect(await Promise.all(writers.map(({ ended }) => ended))).toEqual(names.map(() => [0, null]));
    const store = opened(root);
    const { items, revision } = store.readSpec("spec-1");
    expect(
      store
        .listSpecs()
        .map(({ title }) => title)
        .sort(),
    ).toEqual(names);
    expect([revision, new Set(items.map(({ content }) => content)).size]).toEqual([100, 100]);
    expect(items.map(({ code }) => code)).toEqual(items.map((_, n) => `R${n + 1}`));
  });

  test("that are killed as they write leave whole revisions, and each that they reported", async () => {
    await Promise.all(
      [3, 11, 23].map(async (delay) => {
        const root = scratchFolder();
        const { start, next, child, ended } = await writer(["endless", root]);
        start();
        let reported = await next();
        setTimeout(() => child.kill("SIGKILL"), delay);
        for (let line = reported; line !== null; line = await next()) reported = line;
        await ended;
        const store = opened(root);
        const { revision, items } = store.readSpec("spec-1");
        expect([reported, reported + 1]).toContain(revision);
        expect(items).toHaveLength(200 * revision);
        expect(store.readLedger("spec-1").map((entry) => entry.items.length)).toEqual(Array(revision).fill(200));
      }),
    );
  });

  test.skipIf(!hasTool("bwrap"))(
    "are told that the disk is full, lose nothing, and go on when there is room",
    async () => {
      const root = scratchFolder();
      const { start, next } = await writer(["full", root], ["--size", String(2 << 20), "--tmpfs", root]);
      start();
      expect(await next()).toMatchObject({
        failure: { kind: "environment", code: "store-failed", message: expect.stringMatching(/brunch\.db.*full/) },
        during: { revision: 1, items: 1 },
        after: 2,
      });
    },
  );

  test.skipIf(!hasTool("bwrap"))("are told that the store cannot be written", async () => {
    const root = scratchFolder();
    opened(path.join(root, "used")).close();
    const { start, next } = await writer(["read-only", root], ["--ro-bind", root, root]);
    start();
    const failure = {
      kind: "environment",
      code: "store-failed",
      message: expect.stringContaining(root),
      hint: expect.stringContaining("can be written"),
    };
    expect(await next()).toEqual([failure, failure]);
  });
});
