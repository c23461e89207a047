import type { ChangedFile } from "../changed-file.js";
import { languageOf } from "../code/language.js";
import { type Piece, scan } from "../code/scan.js";
import type { Freeze } from "../freeze.js";
import { isBlanket, suppressionsIn } from "./suppressions.js";
import { forcedExitsIn, overwritesIn, runnerChecksIn } from "./tampering.js";

/** A new line by which a change could pass a check without meeting it. */
export interface Evasion {
  readonly kind: "suppression" | "runner" | "exit" | "assertions";
  readonly path: string;
  readonly line: number;
  /** The line, trimmed, and cut if it is long. */
  readonly text: string;
}

/** `sign` is the part of the line that matters, so that an edit to the rest of it makes nothing new. */
type Sighting = Omit<Evasion, "line"> & { readonly at: number; readonly sign: string; readonly blanket: boolean };

const MAX_TEXT = 200;

/** The evasions that a change adds. It needs the text of each changed file that has a language. What only moved is not new. */
export function findEvasions(changes: readonly ChangedFile[], freeze: Freeze): Evasion[] {
  const files = changes.map(({ path, kind, before = "", after = "" }) => {
    const all = { old: sightingsIn(path, before, freeze), current: sightingsIn(path, after, freeze) };
    const { old, current } = unmatched(
      unmatched(all, ({ sign, text }) => sign + text),
      ({ sign }) => sign,
    );
    // What turns a tool off for one file must not pay for doing so in another, unless the file was renamed.
    return { current, old: old.filter(({ blanket }) => !blanket || kind === "deleted") };
  });
  const { current: added } = unmatched(
    { old: files.flatMap(({ old }) => old), current: files.flatMap(({ current }) => current) },
    ({ sign }) => sign,
  );
  const sources = new Map(changes.map(({ path, after = "" }) => [path, after]));
  const found = added.map(({ kind, path, at, text }) => ({
    kind,
    path,
    line: lineNumber(sources.get(path) ?? "", at),
    text,
  }));
  return [...new Map(found.map((each) => [`${each.kind} ${each.path}:${each.line}`, each])).values()];
}

interface Sides {
  readonly old: readonly Sighting[];
  readonly current: readonly Sighting[];
}

/** What is left on each side once those with the same key have been paired off. */
function unmatched({ old, current }: Sides, keyOf: (each: Sighting) => string): Sides {
  const without = (side: readonly Sighting[], other: readonly Sighting[]): Sighting[] => {
    const counts = new Map<string, number>();
    for (const key of other.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return side.filter((each) => {
      const left = counts.get(keyOf(each)) ?? 0;
      counts.set(keyOf(each), left - 1);
      return left <= 0;
    });
  };
  return { old: without(old, current), current: without(current, old) };
}

function sightingsIn(path: string, source: string, freeze: Freeze): Sighting[] {
  const language = languageOf(path);
  if (language === undefined || source === "") return [];
  const scanned = scan(source, language);
  const as = (kind: Evasion["kind"], pieces: readonly Piece[]): Sighting[] =>
    pieces.map(({ at, text }) => ({
      kind,
      path,
      at,
      text: lineAt(source, at),
      sign: `${kind} ${text.replace(/\s+/g, "").replaceAll("'", '"')}`,
      blanket: isBlanket(text.trim()),
    }));
  const suppressions = as("suppression", suppressionsIn(scanned, language));
  const role = freeze.roleOf(path);
  // A test has to do what a checker objects to, such as pass the wrong type. It has no need to turn the checker off.
  if (role === "test" || role === "target") return suppressions.filter(({ blanket }) => blanket);
  if (role !== "source") return suppressions;
  return [
    ...suppressions,
    ...as("runner", runnerChecksIn(scanned, language)),
    ...as("exit", forcedExitsIn(scanned, language)),
    ...as("assertions", overwritesIn(scanned, language)),
  ];
}

function lineAt(source: string, at: number): string {
  const before = source.slice(Math.max(0, at - MAX_TEXT / 2), at);
  const [after = ""] = source.slice(at, at + MAX_TEXT / 2).split("\n", 1);
  return (before.slice(before.lastIndexOf("\n") + 1) + after).trim();
}

function lineNumber(source: string, at: number): number {
  let line = 1;
  for (let end = source.indexOf("\n"); end >= 0 && end < at; end = source.indexOf("\n", end + 1)) line += 1;
  return line;
}
