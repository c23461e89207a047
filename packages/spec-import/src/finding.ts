import { type Finding as DocumentFinding, quote } from "@brunchkit/documents/internal";
import { someOf } from "@brunchkit/documents/internal/wording";
import { MAX_FINDINGS, SPEC_LIMITS } from "./limits.js";

/** One thing wrong with a spec, with its location and its remedy. Lines and columns count from 1. */
export interface Finding extends Omit<DocumentFinding, "path"> {
  readonly file?: string;
}

/** Where in a spec's files something is. */
export type Location = Pick<Finding, "file" | "line" | "column">;

export const error = (code: string, message: string, hint: string, { file, line, column }: Location = {}): Finding => ({
  code,
  severity: "error",
  message,
  hint,
  ...(file !== undefined && { file }),
  ...(line !== undefined && { line }),
  ...(column !== undefined && { column }),
});

export const warning = (...parts: Parameters<typeof error>): Finding => ({ ...error(...parts), severity: "warning" });

/** Stops the reading from inside a parser's callback or a deep walk. It never leaves the package. */
export class Refusal extends Error {
  readonly findings: readonly Finding[];

  constructor(findings: Finding | readonly Finding[]) {
    super("The spec cannot be read.");
    this.findings = "code" in findings ? [findings] : findings;
  }
}

export const tooLarge = (message: string, location?: Location): Refusal =>
  new Refusal(error("too-large", message, "Name the one spec that you mean, or split it into smaller ones.", location));

export const tooDeep = (location: Location): Refusal =>
  new Refusal(error("too-deep", `This is nested more than ${SPEC_LIMITS.depth} levels deep.`, "Flatten it.", location));

/** The first findings of each code, and a note where there were more. */
export function capped(findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>();
  return findings.flatMap((finding) => {
    const count = (counts.get(finding.code) ?? 0) + 1;
    counts.set(finding.code, count);
    if (count !== MAX_FINDINGS + 1) return count > MAX_FINDINGS ? [] : [finding];
    const message = `More ${finding.code} findings follow from here; only the first ${MAX_FINDINGS} are listed.`;
    return [{ ...finding, code: "too-many-findings", message, hint: "Fix those that are listed, then try again." }];
  });
}

/** The first few of a list of names, for a sentence. */
export const some = (names: readonly string[], most = 10): string => someOf(names.map(quote), most);
