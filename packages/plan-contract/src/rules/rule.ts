import { type DocumentPath, type Finding, quote } from "@brunchkit/documents/internal";
import type { WaitGraph } from "../graph/wait-graph.js";
import type { Plan } from "../plan.js";

/** Rules are lazy, because a hint may search every id and only the first findings are listed. */
export type Rule = (context: RuleContext) => Iterable<Finding>;

export interface RuleContext {
  /** A draft: its indexes are those of the document, and text that failed the shape check is "". */
  readonly plan: Plan;
  /** The index of the first slice, or epic, with each id. */
  readonly sliceIds: ReadonlyMap<string, number>;
  readonly epicIds: ReadonlyMap<string, number>;
  readonly graph: WaitGraph;
  readonly profiles?: readonly string[];
  readonly emitted?: boolean;
  readonly isFaulty: (path: DocumentPath) => boolean;
}

const finding =
  (severity: Finding["severity"]) =>
  (code: string, path: DocumentPath, message: string, hint: string): Finding => ({
    code,
    severity,
    message,
    hint,
    path,
  });

export const error = finding("error");
export const warning = finding("warning");

/** The two kinds of unit, and the key of each one's list. */
export const UNIT_LISTS = [
  ["epic", "epics"],
  ["slice", "slices"],
] as const;

/** How a sentence opens on a unit, which may have no usable id. */
export const subject = (kind: "slice" | "epic", id: string): string =>
  id === "" ? `This ${kind}` : `${kind === "slice" ? "Slice" : "Epic"} ${quote(id)}`;

/** The form in which a file system that ignores case and Unicode normalisation compares names. */
export const foldName = (name: string): string =>
  // Going through upper case joins pairs such as ß and ss, or σ and ς.
  name.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().normalize("NFKC");
