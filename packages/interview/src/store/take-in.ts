import { readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { tell } from "@brunchkit/state-folder/internal";
import { type Database, openDatabase } from "./database.js";

type Row = Record<string, string | number | null>;
type Offsets = Readonly<Record<"spec" | "chat" | "proposal" | "need", number>>;

/** Every table, each after those that it refers to. */
const TABLES = "spec changeset item item_version edge task proposal need chat turn capture miss planning".split(" ");

/** A person's text cannot match, as its quotation marks are escaped. */
const ID_IN_JSON = /(?<="(?:spec|chat|proposal)Id":")(?:spec|chat|proposal)-\d+(?=")/g;

/**
 * Adds the specs of each store that has been moved into a folder, and removes it. Their ids follow those that are already
 * here, so the first store keeps its own. A store's name is recorded with its rows, so that none is added twice.
 */
export function takeInStores(db: Database, folder: string): void {
  for (const file of storesIn(folder)) {
    const renamed = db.write(() => {
      db.run("CREATE TABLE IF NOT EXISTS arrival (name TEXT PRIMARY KEY) STRICT");
      const isNew = db.all("INSERT OR IGNORE INTO arrival VALUES (?) RETURNING name", path.basename(file)).length > 0;
      return isNew ? copyRows(db, file) : [];
    });
    if (renamed.length > 0) tell(`A second spec store has been added to this repository's: its ${renamed.join(", ")}.`);
    for (const suffix of ["-wal", "-shm", ""]) rmSync(`${file}${suffix}`, { force: true });
  }
}

/** In the order in which they came. */
function storesIn(folder: string): string[] {
  const cameAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  if (cameAt(folder) === 0) return [];
  return readdirSync(folder)
    .filter((name) => name.endsWith(".db"))
    .map((name) => path.join(folder, name))
    .sort((one, other) => cameAt(one) - cameAt(other));
}

/** Gives a phrase for each spec whose id has changed. */
function copyRows(db: Database, file: string): string[] {
  const number = (sql: string): number => db.all<{ n: number | null }>(sql)[0]?.n ?? 0;
  const offsets: Offsets = {
    spec: number("SELECT count(*) AS n FROM spec"),
    chat: number("SELECT count(*) AS n FROM chat"),
    proposal: number("SELECT count(*) AS n FROM proposal"),
    need: number("SELECT max(id) AS n FROM need"),
  };
  const other = openDatabase(file);
  try {
    for (const table of TABLES)
      for (const row of other.all<Row>(`SELECT * FROM ${table} ORDER BY rowid`)) {
        const columns = Object.keys(row);
        const sql = `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => "?").join()})`;
        db.run(sql, ...Object.entries(row).map(([column, value]) => renumbered(column, value, offsets)));
      }
    const specs = offsets.spec === 0 ? [] : other.all<{ id: string }>("SELECT id FROM spec ORDER BY rowid");
    return specs.map(({ id }) => `${id} is now ${shifted(id, offsets)}`);
  } finally {
    other.close();
  }
}

function renumbered(column: string, value: Row[string], offsets: Offsets): Row[string] {
  if (typeof value !== "string") return column === "id" && value !== null ? value + offsets.need : value;
  if (["id", "spec", "chat"].includes(column)) return shifted(value, offsets);
  return value.replace(ID_IN_JSON, (id) => shifted(id, offsets));
}

function shifted(id: string, offsets: Offsets): string {
  const [table, number] = id.split("-") as [keyof Offsets, string];
  return `${table}-${Number(number) + offsets[table]}`;
}
