import { spawnSync } from "node:child_process";
import path from "node:path";
import { checkoutRoot, type Environment } from "../locate.js";
import { entriesOf } from "../look.js";
import { type EarlierStatePaths, KINDS, STAMP } from "../state-paths.js";

/** One thing of Brunch's in an earlier place. `remains` are what is left of a folder whose copy is whole. */
export interface Leftover {
  readonly kind: (typeof KINDS)[number] | "store" | "taken-store" | "remains";
  readonly file: string;
}

/** Ends the name of a store that no process can open any more, and of a folder that has been copied. */
export const TAKEN = ".taken";
export const COPIED = ".copied";

const FOLDER = new RegExp(`^${STAMP}(\\.\\d+)?(\\${COPIED})?$`);

/** What Brunch wrote in a place, known by its name. A link is never Brunch's. */
export function leftoversIn(earlier: EarlierStatePaths): Leftover[] {
  const filesIn = (folder: string): string[] =>
    entriesOf(folder).flatMap((entry) => (entry.isFile() ? [path.join(folder, entry.name)] : []));
  const files = filesIn(earlier.folder);
  const arrived = earlier.isInWorkingTree ? [] : filesIn(earlier.arrivedStores);
  return [
    ...[...files, ...arrived]
      .filter((file) => file === `${earlier.store}${TAKEN}` || (arrived.includes(file) && file.endsWith(TAKEN)))
      .map((file): Leftover => ({ kind: "taken-store", file })),
    ...[...files.filter((file) => file === earlier.store), ...arrived.filter((file) => file.endsWith(".db"))].map(
      (file): Leftover => ({ kind: "store", file }),
    ),
    ...KINDS.flatMap((kind) =>
      entriesOf(earlier[kind])
        .filter((entry) => entry.isDirectory() && FOLDER.test(entry.name))
        .map(({ name }): Leftover => ({
          kind: name.endsWith(COPIED) ? "remains" : kind,
          file: path.join(earlier[kind], name),
        })),
    ),
  ];
}

/**
 * Asks git what it tracks in a place, and gives a test for a file or folder that holds, or is reached through, any of that.
 * Case is ignored, as the file system may ignore it. Tracked state is never moved or read, since a journal that came
 * with a clone can name programs to run.
 */
export function trackedIn(earlier: EarlierStatePaths, env: Environment): (file: string) => boolean {
  if (!earlier.isInWorkingTree || checkoutRoot(earlier.owner, env) === undefined) return () => false;
  const pattern = `:(icase)${path.basename(earlier.folder)}`;
  // Variables such as GIT_INDEX_FILE would have git answer for another index.
  const own = Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG_|DISCOVERY_)/.test(name));
  const { status, stdout, stderr, error } = spawnSync(
    "git",
    ["-c", "core.fsmonitor=false", "ls-files", "-z", "--", pattern],
    { cwd: earlier.owner, env: Object.fromEntries(own), encoding: "utf8", maxBuffer: Infinity },
  );
  if (status !== 0)
    throw new Error(`git cannot say which of its files are tracked: ${error?.message ?? stderr.trim()}`);
  const key = (file: string): string => `${path.resolve(earlier.owner, file).toLowerCase()}/`;
  // A store is one with its log.
  const tracked = stdout
    .split("\0")
    .filter(Boolean)
    .map((name) => key(name.replace(/\.db-(wal|shm)$/, ".db")));
  return (file) => {
    const asked = key(file);
    return tracked.some((each) => each.startsWith(asked) || asked.startsWith(each));
  };
}
