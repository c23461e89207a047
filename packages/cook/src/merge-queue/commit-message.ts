import { type Brief, conventionOf, oneLine, plural } from "@brunchkit/run-state/internal";
import { draftsOf } from "../commits/drafts.js";
import { WIDTH, withTrailers, wrap } from "../commits/message-text.js";
import type { Candidate } from "./merge-queue.js";

/** `verified` is the trailer of a commit on which the whole suite was run. */
interface Landing {
  readonly runId: string;
  readonly verified: string | undefined;
}

/** The message of the commit that lands a unit. One whose gates were passed under an earlier version has no checked message. */
export function commitMessage({ brief, work }: Candidate, landing: Landing): string {
  const text =
    work.checkedMessage ??
    draftsOf({ brief, work, files: brief.writes, onlyAdds: false }, { convention: conventionOf([], false), others: [] })
      .texts[0];
  return withTrailers(text, trailersOf(brief, landing));
}

const REQUIREMENTS = "Brunch-Requirements: ";

/** Brunch's own trailers. Many requirements take several lines, as hooks limit the length of one. */
export const trailersOf = ({ id, derivedFrom }: Brief, { runId, verified }: Landing): string[] => [
  `Brunch-Run: ${runId}`,
  `Brunch-Unit: ${id}`,
  ...wrap(oneLine(derivedFrom.join(", ")).replace(/\p{Cc}/gu, ""), WIDTH - REQUIREMENTS.length)
    .filter((line) => line !== "")
    .map((line) => `${REQUIREMENTS}${line.replace(/,$/, "")}`),
  ...(verified === undefined ? [] : [verified]),
];

/** What a commit may claim, given how many failures its suite was excused. */
export const verifiedTrailer = (excused: number): string =>
  `Brunch-Verified: ${excused === 0 ? "whole suite" : `all but ${plural(excused, "old failure")}`}`;
