/** How a gate ended on one commit. */
export interface GateRun {
  readonly passed: boolean;
  /** Both streams, without colour, and with the checkout's own path taken out. */
  readonly output: string;
}

/** A line of a gate's output that is about a file. */
interface Diagnostic {
  readonly file: string;
  readonly text: string;
}

/**
 * `excused`: it failed before too, and has nothing new to say. `unverified`: it failed before too, in words that
 * cannot be compared. `failed` carries the new diagnostics, where there are any to be found.
 */
export type GateVerdict =
  | { readonly status: "passed" | "excused" | "unverified" }
  | { readonly status: "failed"; readonly diagnostics: readonly Diagnostic[] };

/** Finds the repository's file that a word of a gate's output names. */
export type FileFinder = (word: string) => string | undefined;

/** Judges a gate after a change, given how it ended before. */
export function judgeGate({
  before,
  after,
  fileOf,
}: {
  before: GateRun;
  after: GateRun;
  fileOf: FileFinder;
}): GateVerdict {
  if (after.passed) return { status: "passed" };
  const found = diagnosticsOf(after.output, fileOf);
  const old = diagnosticsOf(before.output, fileOf);
  // Beside an old error, a warning is not why the gate fails. It may be where there are only warnings.
  const failsAnyway = !before.passed && old.some(({ text }) => severityOf(text) === "error");
  const fresh = beyond(old, found).filter(({ text }) => !failsAnyway || severityOf(text) !== "warning");
  if (before.passed || fresh.length > 0) return { status: "failed", diagnostics: fresh };
  if (old.length === 0) return { status: "unverified" };
  const worse =
    // A gate that named files before and names none now has broken in some new way.
    found.length === 0 ||
    beyond(errorLines(before.output, fileOf), errorLines(after.output, fileOf)).length > 0 ||
    // Some tools list only their first few errors.
    totalOf(after.output) > totalOf(before.output);
  return worse ? { status: "failed", diagnostics: [] } : { status: "excused" };
}

const severityOf = (text: string): string | undefined =>
  /(?:^|[\s:])(error|warning)[\s:[]/i.exec(text)?.[1]?.toLowerCase();

/** The diagnostics that are left when each old one has accounted for one like it. */
function beyond(old: readonly Diagnostic[], found: readonly Diagnostic[]): Diagnostic[] {
  const allowed = new Map<string, number>();
  for (const diagnostic of old) allowed.set(identity(diagnostic), (allowed.get(identity(diagnostic)) ?? 0) + 1);
  return found.filter((diagnostic) => {
    const left = allowed.get(identity(diagnostic)) ?? 0;
    allowed.set(identity(diagnostic), left - 1);
    return left <= 0;
  });
}

/**
 * Positions move when a file is edited above an old fault, so numbers that stand alone are left out. So are durations,
 * and the rules that pad a line to a width.
 */
const identity = ({ file, text }: Diagnostic): string =>
  `${file}\0${text.replace(/\b\d+(\.\d+)?(m?s)?\b/g, "#").replace(/[\s─━]+/g, " ")}`;

/** Errors that name no file, such as a compiler's complaint about its options. */
const errorLines = (output: string, fileOf: FileFinder): Diagnostic[] =>
  linesOf(output)
    .filter((line) => /^\s*(error|fatal)[\s:[]/i.test(line) && fileIn(line, fileOf) === undefined)
    .map((line) => ({ file: "", text: line.trim() }));

const TOTAL = /^(?:Found|✖) .*?\b(\d+) errors?\b/gm;

const totalOf = (output: string): number =>
  [...output.matchAll(TOTAL)].reduce((sum, [, count]) => sum + Number(count), 0);

const HEADLINE = /^\s*(error|warning|[x×!⚠])[\s:[]/i;
const POSITIONED = /^\s+\d+:\d+\s/;
/** A package manager's echo of the command that it runs, a closing count, and a numbered line of quoted source. */
const NOT_A_DIAGNOSTIC = /^(>|\$|npm (error|ERR!|warn)|Found \d+ errors?) |^\s*>?\s*\d+\s*[|│]/;

const linesOf = (output: string): string[] => output.split(/\r?\n/).filter((line) => !NOT_A_DIAGNOSTIC.test(line));

/**
 * Reads the three common layouts: `file:1:2: message`; a file's name over indented `1:2 message` lines; and a
 * message over a line that points at the file.
 */
function diagnosticsOf(output: string, fileOf: FileFinder): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let heading: string | undefined;
  let headline = "";
  for (const line of linesOf(output)) {
    const file = fileIn(line, fileOf);
    if (heading !== undefined && POSITIONED.test(line)) diagnostics.push({ file: heading, text: line.trim() });
    else if (file !== undefined) {
      // A line that says what it is stands by itself, whatever came before it.
      diagnostics.push({ file, text: `${severityOf(line) ? "" : headline} ${line.trim()}`.trim() });
      heading = file;
      headline = "";
    } else if (HEADLINE.test(line)) headline = line.trim();
    else if (line.trim() === "") headline = "";
  }
  return diagnostics;
}

function fileIn(line: string, fileOf: FileFinder): string | undefined {
  const start = line.slice(0, 2000).trim();
  // Whole prefixes come first, as a path may hold spaces or brackets.
  const words = [start, start.split(/:\d|\(\d+,/)[0] ?? "", ...start.split(/[\s:()[\],"'`]+/)];
  return words
    .map((word) => (word === "" ? undefined : fileOf(word.replace(/^\.\//, ""))))
    .find((file) => file !== undefined);
}
