import type { Invocation, ProjectContext, TestInvocation } from "../profile.js";
import { tidy } from "../reports/message.js";

/** A part of what a test script wrote: the words on its marker line, and all up to the next one. */
export interface Part {
  readonly kind: string;
  readonly subject: string;
  readonly text: string;
}

const MARKER = "@@brunch-part";

/** Defines `part KIND [SUBJECT]` for a script. A runner may have stopped in the middle of a line. */
export const PART_FUNCTION = String.raw`part() { printf '\n${MARKER} %s %s\n' "$1" "$2"; }`;

/** Splits a script's report into its parts. It is whole only if the script got to its last line, `part end`. */
export function readTranscript(report: string | undefined): { parts: Part[]; whole: boolean } {
  const parts = (report ?? "")
    .split(`\n${MARKER} `)
    .slice(1)
    .map((part): Part => {
      const [marker = "", kind = "", subject = ""] = /^(\S*) ?(.*)\n?/.exec(part) ?? [];
      return { kind, subject, text: part.slice(marker.length) };
    });
  return { parts, whole: parts.at(-1)?.kind === "end" };
}

/**
 * A target whose module or crate the slice has yet to make. It fails to load for want of the code, so it is red if it
 * parses. `parse` is a command that points at a line and a column when it does not.
 */
export function unbuiltTarget(
  { checkout }: ProjectContext,
  { file, reason, parse }: { file: string; reason: string; parse: Invocation },
): TestInvocation {
  return {
    ...parse,
    read({ exitCode, stderr }) {
      const unparsed = exitCode !== 0 && /:\d+:\d+/.test(stderr);
      const message = tidy(unparsed ? stderr : `${reason}\n${stderr}`, checkout);
      return {
        complete: exitCode === 0 || unparsed,
        exitedClean: false,
        tests: [],
        faults: [{ file, kind: unparsed ? "syntax" : "load", message }],
      };
    },
  };
}
