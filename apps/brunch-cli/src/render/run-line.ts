import type { RunListing } from "@brunchkit/cook";
import truncate from "cli-truncate";
import { safeLine } from "./text.js";

/** One run of a list. */
export const runLine = ({ runId, status: state, landed, slices, skipped, title = "" }: RunListing): string =>
  `  ${runId}  ${state.padEnd(11)}  ${slices === undefined ? "" : `${landed} of ${slices} landed${skipped ? `, ${skipped} skipped` : ""}`}  ${truncate(safeLine(title), 50)}`.trimEnd();
