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
