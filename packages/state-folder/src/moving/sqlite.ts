import { createRequire } from "node:module";
import type Libsql from "libsql";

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
