import { escapeInvisible } from "@brunchkit/documents/internal";
/** One topic of the file: prose, and then settings that each work once uncommented. */
export interface Section {
  readonly about: readonly string[];
  /** Lines of YAML, in which all text from the repository has been through `onOneLine`. */
  readonly examples: readonly string[];
}

/** Prose gets `##` and settings `#`, so that uncommenting a whole section leaves its prose a comment. */
export const commented = ({ about, examples }: Section): string =>
  [...about.flatMap(wrapped).map((line) => `## ${line}`), ...examples.map((line) => `# ${line}`)].join("\n");

/** Up to 110 characters that end at a space, or one word that is longer. */
const LINE = /\S.{0,109}(?= |$)|\S+/g;

function wrapped(paragraph: string): string[] {
  const indent = paragraph.startsWith("  ") ? "  " : "";
  return (escapeInvisible(paragraph).match(LINE) ?? []).map(
    (line, index) => indent.repeat(index > 0 ? 2 : 1) + line.trimEnd(),
  );
}
