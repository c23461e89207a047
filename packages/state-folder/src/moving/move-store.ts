import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type Libsql from "libsql";
import { digestOf } from "../locate.js";
import { copyWhole, makeFolder, renamed } from "./durable.js";
import { TAKEN } from "./leftovers.js";

/** Moves a spec store to the folder `arrived`, as one file. */
export function moveStore(file: string, arrived: string, staging: string): void {
  if (existsSync(`${file}${TAKEN}`)) throw new Error(`${file}${TAKEN} has to be moved first`);
  take(file);
  moveTakenStore(`${file}${TAKEN}`, arrived, staging);
}

/** The new name comes from the content, so a store that arrives twice is known for the same. */
export function moveTakenStore(taken: string, arrived: string, staging: string): void {
  try {
    makeFolder(arrived);
    const to = path.join(arrived, `${digestOf(readFileSync(taken))}.db`);
    if (!existsSync(to) && !renamed(taken, to)) copyWhole(taken, to, staging);
  } catch (error) {
    // Under its own name, it can be used where it is.
    const file = taken.slice(0, -TAKEN.length);
    if (!existsSync(file)) renameSync(taken, file);
    throw error;
  }
  rmSync(taken, { force: true });
}

/**
 * Folds the write-ahead log into the file, and renames that while no other connection can be open. SQLite refuses the
 * lock while there is one, however idle, whose later writes would otherwise be lost.
 */
function take(file: string): void {
  try {
    withSqlite(file, 0, (exec) => {
      exec("PRAGMA locking_mode = EXCLUSIVE");
      // Another program's database fails here, before it is changed.
      exec("SELECT 1 FROM spec, changeset, item_version LIMIT 0");
      exec("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; COMMIT");
      if (existsSync(`${file}-wal`)) throw new Error("its write-ahead log could not be folded in");
      for (const suffix of ["-shm", "-journal"]) rmSync(`${file}${suffix}`, { force: true });
      renameSync(file, `${file}${TAKEN}`);
    });
  } catch (error) {
    throw isLocked(error) ? new Error("a process has it open") : error;
  }
}

/**
 * Works with a connection to a SQLite file. The native library is loaded only now, when there is something to move.
 * No statement is ever prepared, since the library would keep the file and its locks for as long as one lived.
 */
export function withSqlite<A>(file: string, waitMs: number, work: (exec: (sql: string) => void) => A): A {
  const Database = createRequire(import.meta.url)("libsql") as typeof Libsql;
  const connection = new Database(file, { timeout: waitMs });
  try {
    return work((sql) => void connection.exec(sql));
  } finally {
    connection.close();
  }
}

export const isLocked = (error: unknown): boolean => /database is locked/.test((error as Error).message);
