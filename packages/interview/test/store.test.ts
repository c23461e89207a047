import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { openState } from "@brunchkit/state-folder";
import Libsql from "libsql";
import { describe, expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasSpecStore } from "../src/spec-store.js";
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
