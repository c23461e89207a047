import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import Libsql from "libsql";

const fixture = (name: string): URL => new URL(`../../packages/${name}`, import.meta.url);

export const RELEASED_RUN = "20261225-103322-6ece";
const STAMP = "20261224-090000-abcd";

/** The folders that the first release wrote, as they are named in the state folder. */
export const RELEASED_FOLDERS: Readonly<Record<string, string>> = {
  [`runs/${RELEASED_RUN}/.gitignore`]: "*\n",
  [`runs/${RELEASED_RUN}/journal.jsonl`]: readFileSync(fixture("cook/test/format-1/run.journal"), "utf8"),
  [`runs/${RELEASED_RUN}/holders/1`]: "",
  [`runs/${RELEASED_RUN}/logs/asking/code-writer-1.log`]: "A transcript.\n",
  ...Object.fromEntries(
    ["plans", "surveys", "chats"].flatMap((kind) => [
      [`${kind}/${STAMP}/.gitignore`, "*\n"],
      [`${kind}/${STAMP}/task-1.log`, `One of the ${kind}.\n`],
    ]),
  ),
};

/**
 * Writes a `.brunch` as the first release left it when killed: a run, logs, and a store of two specs. The first spec's
 * title is only in the write-ahead log.
 */
export function writeReleasedState(root: string, title = "In the log"): void {
  const old = path.join(root, ".brunch");
  for (const [name, text] of Object.entries({ ...RELEASED_FOLDERS, ".gitignore": "/.gitignore\n/brunch.db*\n" })) {
    const file = path.join(old, name.replace(/^runs/, "cook/runs"));
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const scratch = mkdtempSync(path.join(tmpdir(), "brunch-store-"));
  copyFileSync(fixture("interview/test/format-1/brunch.db"), path.join(scratch, "brunch.db"));
  const db = new Libsql(path.join(scratch, "brunch.db"));
  db.exec(
    `PRAGMA journal_mode = WAL; UPDATE spec SET head = json_set(head, '$.title', '${title}') WHERE id = 'spec-1'`,
  );
  for (const name of readdirSync(scratch)) copyFileSync(path.join(scratch, name), path.join(old, name));
  db.close();
  rmSync(scratch, { recursive: true });
}

/** The text of each file under a folder, by its path from there. */
export function textsUnder(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((file) => [path.relative(folder, file), readFileSync(file, "utf8")]));
}
