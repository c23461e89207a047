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
type Sighting = Evasion & { readonly sign: string; readonly blanket: boolean };

const MAX_TEXT = 200;

/** The evasions that a change adds. It needs the text of each changed file that has a language. What only moved is not new. */
export function findEvasions(changes: readonly ChangedFile[], freeze: Freeze): Evasion[] {
  const files = changes.map(({ path, kind, before = "", after = "" }) => {
    const old = sightingsIn(path, before, freeze);
    const unmoved = takeFrom(old, sightingsIn(path, after, freeze), (each) => each.sign + each.text);
    const added = takeFrom(old, unmoved, ({ sign }) => sign);
    // What turns a tool off for one file must not pay for doing so in another, unless the file was renamed.
    return { added, dropped: old.filter(({ blanket }) => !blanket || kind === "deleted") };
  });
  const added = takeFrom(
    files.flatMap((file) => file.dropped),
    files.flatMap((file) => file.added),
    ({ sign }) => sign,
  );
  const byLine = new Map(added.map((each) => [`${each.kind} ${each.path}:${each.line}`, each]));
  return [...byLine.values()].map(({ kind, path, line, text }) => ({ kind, path, line, text }));
}

/** Takes a match for each of `current` out of `old`, and gives those that had none. */
function takeFrom(old: Sighting[], current: readonly Sighting[], keyOf: (each: Sighting) => string): Sighting[] {
  return current.filter((each) => {
    const key = keyOf(each);
    const index = old.findIndex((other) => keyOf(other) === key);
    if (index >= 0) old.splice(index, 1);
    return index < 0;
  });
}

function sightingsIn(path: string, source: string, freeze: Freeze): Sighting[] {
  const language = languageOf(path);
  if (language === undefined || source === "") return [];
  const scanned = scan(source, language);
  const as = (kind: Evasion["kind"], pieces: readonly Piece[]): Sighting[] =>
    pieces.map(({ at, text }) => ({
      kind,
      path,
      ...lineAt(source, at),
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

function lineAt(source: string, at: number): Pick<Evasion, "line" | "text"> {
  let line = 1;
  let start = 0;
  for (let end = source.indexOf("\n"); end >= 0 && end < at; end = source.indexOf("\n", start)) {
    line += 1;
    start = end + 1;
  }
  const from = Math.max(start, at - MAX_TEXT / 2);
  const [text = ""] = source.slice(from, from + MAX_TEXT).split("\n");
  return { line, text: text.trim() };
}
