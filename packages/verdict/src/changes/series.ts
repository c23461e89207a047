import type { Violation } from "./changed-file.js";

/** The paths of three trees. */
export interface SeriesQuestion {
  /** What the run started from. */
  readonly base: readonly string[];
  /** What has landed since, with this unit's work. */
  readonly merged: readonly string[];
  /** What this unit adds. */
  readonly added: readonly string[];
}

/** A file or a folder whose name starts with its number, as in `0002_users.sql` or `V2__users.sql`. */
interface Numbered {
  readonly path: string;
  readonly folder: string;
  readonly number: string;
  /** What follows the number, up to the first dot. An `up` and a `down` file have the same. */
  readonly title: string;
}

const NUMBERED = /^((?:.*?\/)?)[Vv]?(\d+(?:[._]\d+)*)[-_]+([^\d./][^./]*)[^/]*/;

function numbered(path: string): Numbered[] {
  const [whole = "", folder = "", number, title = ""] = NUMBERED.exec(path) ?? [];
  if (number === undefined) return [];
  // A date alone, as on a blog's post, is no place in a series.
  const isSeries =
    /^0|^\d{12}/.test(number) ||
    whole.endsWith(".sql") ||
    /migrat|(^|\/)(adrs?|decisions|rfcs?|changelog)\//i.test(folder);
  return isSeries
    ? [{ path: whole, folder, number: number.replace(/^0+(?=\d)/, ""), title: title.replace(/[-_](up|down)$/, "") }]
    : [];
}

const clash = (a: Numbered, b: Numbered): boolean =>
  a.folder === b.folder && a.number === b.number && a.title !== b.title;

/** The unit's new files whose number in a series, such as migrations, another unit has taken. Git sees no conflict there. */
export function takenNumbers({ base, merged, added }: SeriesQuestion): Violation[] {
  const own = added.flatMap(numbered);
  if (own.length === 0) return [];
  const known = new Set([...base, ...added]);
  const others = merged.filter((path) => !known.has(path)).flatMap(numbered);
  const old = base.flatMap(numbered);
  const sharesNumbers = (folder: string): boolean => {
    const entries = old.filter((each) => each.folder === folder);
    const titles = new Map(entries.map(({ number, title }) => [number, title]));
    return entries.some(({ number, title }) => titles.get(number) !== title);
  };
  return [...new Map(own.map((each) => [each.path, each])).values()].flatMap((each) => {
    const rival = others.find((other) => clash(each, other));
    if (!rival || sharesNumbers(each.folder)) return [];
    const message = `has the same number as ${rival.path}, which has landed. Give it the next free number, even if the plan names this one, and make it come after that file`;
    return [{ path: each.path, message }];
  });
}
