/** How a gate ended on one commit. */
export interface GateRun {
  readonly passed: boolean;
  /** Both streams, without colour, and with the checkout's own path taken out. */
  readonly output: string;
}

/** A line of a gate's output that is about a file. */
export interface Diagnostic {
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
  const allowed = new Map<string, number>();
  for (const diagnostic of old) allowed.set(identity(diagnostic), (allowed.get(identity(diagnostic)) ?? 0) + 1);
  const fresh = found.filter((diagnostic) => {
    const left = allowed.get(identity(diagnostic)) ?? 0;
    allowed.set(identity(diagnostic), left - 1);
    return left <= 0;
  });
  if (before.passed || fresh.length > 0) return { status: "failed", diagnostics: fresh };
  if (old.length === 0) return { status: "unverified" };
  // A gate that named files before and names none now has broken in some new way.
  return found.length > 0 ? { status: "excused" } : { status: "failed", diagnostics: [] };
}

/** Positions move when a file is edited above an old fault, so numbers that stand alone are left out. */
const identity = ({ file, text }: Diagnostic): string =>
  `${file}\0${text.replace(/\b\d+\b/g, "#").replace(/\s+/g, " ")}`;

const HEADLINE = /^\s*(error|warning|[x×!⚠])[\s:[]/i;
const POSITIONED = /^\s+\d+:\d+\s/;
/** A package manager's echo of the command that it runs, and a numbered line of quoted source. */
const NOT_A_DIAGNOSTIC = /^(>|\$|npm (error|ERR!|warn)) |^\s*>?\s*\d+\s*[|│]/;

/**
 * Reads the three common layouts: `file:1:2: message`; a file's name over indented `1:2 message` lines; and a
 * message over a line that points at the file.
 */
function diagnosticsOf(output: string, fileOf: FileFinder): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let heading: string | undefined;
  let headline = "";
  for (const line of output.split(/\r?\n/).filter((each) => !NOT_A_DIAGNOSTIC.test(each))) {
    const file = fileIn(line, fileOf);
    if (heading !== undefined && POSITIONED.test(line)) diagnostics.push({ file: heading, text: line.trim() });
    else if (file !== undefined) {
      diagnostics.push({ file, text: `${headline} ${line.trim()}`.trim() });
      [heading, headline] = [file, ""];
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
