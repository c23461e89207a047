import { grouped } from "@brunchkit/documents/internal/grouped";
import type { FilePatch } from "./diff-with-moves.js";
import { type Edit, editsBetween, type Hunk, hunksOf, keyOf, type Replacement } from "./replacements.js";

/** A replacement that a diff makes again and again: `count` times, in `files` files, of which `testFiles` are tests. */
export interface Pattern extends Replacement {
  readonly count: number;
  readonly files: number;
  readonly testFiles: number;
  /** A few of its lines: one in the code, one in a test, and one in a string. */
  readonly examples: readonly (Replacement & { readonly path: string })[];
}

/** A diff as its patterns and all that they do not explain. */
export interface MechanicalDiff {
  readonly patterns: readonly Pattern[];
  /** The files that were moved, as what changed in their paths. */
  readonly moves: readonly (Replacement & { readonly count: number })[];
  /** The patches of the hunks that are not explained, and how many hunks those are. */
  readonly exceptions: readonly FilePatch[];
  readonly unexplained: number;
}

/** What the reader is told of a diff's files. */
export interface FileKinds {
  readonly isTest: (path: string) => boolean;
  /** Such a file is shown whole, whatever explains it. */
  readonly isDelicate: (path: string) => boolean;
}

const MIN_REPEATS = 3;
const MAX_PATTERNS = 60;
const MIN_EXPLAINED = 10;
const VALUE = /^(?:\d\w*|true|false|null|nil|none|undefined)$/i;

/** Reads a diff as repeated replacements. Nothing, unless they explain ten of its hunks, and a third of them. */
export function readMechanical(diff: readonly FilePatch[], kinds: FileKinds): MechanicalDiff | undefined {
  const files = diff.map((file) => ({ ...file, ...hunksOf(file) }));
  const places = files.flatMap(({ path, hunks = [] }) =>
    hunks.flatMap(({ edits = [] }) => edits.map((edit) => ({ path, edit }))),
  );
  const patternOf = findPatterns(places, kinds);
  const isExplained = (path: string, { edits }: Hunk): boolean =>
    !kinds.isDelicate(path) && edits !== undefined && edits.every((edit) => patternOf.has(edit));

  const exceptions: FilePatch[] = [];
  let explained = 0;
  let unexplained = 0;
  for (const { path, from, text, header, hunks } of files) {
    const left = hunks?.filter((hunk) => !isExplained(path, hunk)).map((hunk) => hunk.text);
    const isWhole = !hunks || !left || kinds.isDelicate(path);
    explained += isWhole ? 0 : Math.max(hunks.length, 1) - left.length;
    unexplained += isWhole ? 1 : left.length;
    if (isWhole || left.length > 0) exceptions.push({ path, from, text: isWhole ? text : header + left.join("") });
  }
  if (explained < MIN_EXPLAINED || explained * 2 < unexplained) return undefined;

  const byPattern = grouped(
    places.flatMap((place) => {
      const pattern = patternOf.get(place.edit);
      return pattern ? [[pattern, place] as const] : [];
    }),
  );
  const patterns = [...byPattern].map(([pattern, uses]) => describePattern(pattern, uses, kinds));
  return { patterns: patterns.toSorted((a, b) => b.count - a.count), moves: movesIn(diff), exceptions, unexplained };
}

/** Whether all that changes in a file, and in its path, is replacements that the other files or their paths have too. */
export function followsOthers(file: FilePatch, others: readonly FilePatch[]): boolean {
  const ofPath = ({ from, path }: FilePatch): Edit[] | undefined => (from ? editsBetween(from, path) : []);
  const known = new Set(
    others
      .flatMap((other) => [ofPath(other), ...(hunksOf(other).hunks ?? []).map(({ edits }) => edits)])
      .flatMap((edits = []) => edits.flatMap(({ spellings }) => spellings.filter((each) => !isValue(each)).map(keyOf))),
  );
  const isKnown = (edits: readonly Edit[] | undefined): boolean =>
    edits?.every(({ spellings }) => spellings.some((each) => known.has(keyOf(each)))) ?? false;
  return isKnown(ofPath(file)) && (hunksOf(file).hunks?.every(({ edits }) => isKnown(edits)) ?? false);
}

interface Place {
  readonly path: string;
  readonly edit: Edit;
}

const isValue = ({ from, to }: Replacement): boolean => VALUE.test(from) || VALUE.test(to);

/** The pattern that explains each edit, if one does. A value that changes in a test is always for a reviewer to see. */
function findPatterns(places: readonly Place[], { isTest }: FileKinds): Map<Edit, Replacement> {
  const candidates = grouped(
    places.flatMap(({ path, edit }) =>
      edit.spellings
        .filter((spelling) => !(isTest(path) && isValue(spelling)))
        .map((spelling) => [keyOf(spelling), { spelling, edit }] as const),
    ),
  );
  const patternOf = new Map<Edit, Replacement>();
  let room = MAX_PATTERNS;
  for (const uses of [...candidates.values()].toSorted((a, b) => b.length - a.length)) {
    const open = [...new Set(uses.map(({ edit }) => edit))].filter((edit) => !patternOf.has(edit));
    const pattern = uses[0]?.spelling;
    if (!pattern || open.length < MIN_REPEATS || room === 0) continue;
    room -= 1;
    for (const edit of open) patternOf.set(edit, pattern);
  }
  return patternOf;
}

function describePattern({ from, to }: Replacement, uses: readonly Place[], { isTest }: FileKinds): Pattern {
  const paths = [...new Set(uses.map(({ path }) => path))];
  const inString = ({ edit }: Place): boolean =>
    !/\b(?:import|from|require)\b/.test(edit.line.from) &&
    (edit.line.from.match(/"[^"]*"|'[^']*'/g) ?? []).some((text) => text.includes(from));
  const shown = new Set([
    uses.find(({ path }) => !isTest(path)),
    uses.findLast(({ path }) => isTest(path)),
    uses.find(inString),
  ]);
  return {
    from,
    to,
    count: uses.length,
    files: paths.length,
    testFiles: paths.filter(isTest).length,
    examples: [...shown].flatMap((use) => (use ? { path: use.path, ...use.edit.line } : [])),
  };
}

/** Files that go from one folder to another under the same names are one move. */
function movesIn(diff: readonly FilePatch[]): MechanicalDiff["moves"] {
  const moves = diff.flatMap(({ from, path: to }) => {
    if (from === undefined) return [];
    const old = from.split("/");
    const current = to.split("/");
    while (old.length > 0 && old.at(-1) === current.at(-1)) {
      old.pop();
      current.pop();
    }
    const folders = { from: `${old.join("/") || "."}/`, to: `${current.join("/") || "."}/` };
    const keepsName = old.length < from.split("/").length;
    return [[keyOf(keepsName ? folders : { from, to }), { file: { from, to }, folders }] as const];
  });
  return [...grouped(moves).values()].flatMap((group) =>
    group.slice(0, 1).map(({ file, folders }) => ({ ...(group.length > 1 ? folders : file), count: group.length })),
  );
}
