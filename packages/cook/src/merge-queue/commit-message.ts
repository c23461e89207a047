import { oneLine, plural } from "@brunchkit/run-state/internal";
import { targetsWithHeldBack } from "../work/held-back.js";
import type { Candidate } from "./merge-queue.js";

const WIDTH = 72;

/** The message of the commit that lands a unit. `verified` is the trailer of one on which the whole suite was run. */
export function commitMessage(
  { brief, work }: Candidate,
  { runId, verified }: { runId: string; verified: string | undefined },
): string {
  const text = brief.kind === "run" ? "Repair what the final check found" : brief.text;
  const onlyTests = work.commit === work.tests;
  const lead = brief.kind !== "epic" ? "" : onlyTests ? "Test as a whole: " : "Make work as a whole: ";
  const sentence = `${lead}${oneLine(text)
    .split(/(?<=[.!?])\s/)[0]
    ?.replace(/\.$/, "")}`;
  const subject =
    sentence.length <= WIDTH
      ? sentence
      : `${wrap(sentence, WIDTH - 1)[0]
          ?.slice(0, WIDTH - 1)
          .replace(/[\ud800-\udbff]$/, "")}…`;
  const saidInFull = subject === `${lead}${oneLine(text).replace(/\.$/, "")}`;
  const paragraphs = [
    subject,
    ...(saidInFull
      ? []
      : [
          text
            .trim()
            .split("\n")
            .flatMap((line) => wrap(line, WIDTH))
            .join("\n"),
        ]),
    ...(brief.targets.length > 0
      ? [["Tests:", ...targetsWithHeldBack({ brief, work }).map((target) => `- ${target}`)].join("\n")]
      : []),
    ...work.amendments.map(({ path, reason }) => wrap(`Amends ${path}: ${oneLine(reason)}`, WIDTH).join("\n")),
    [
      `Brunch-Run: ${runId}`,
      `Brunch-Unit: ${brief.id}`,
      ...(brief.derivedFrom.length > 0 ? [`Brunch-Requirements: ${oneLine(brief.derivedFrom.join(", "))}`] : []),
      ...(verified === undefined ? [] : [verified]),
    ].join("\n"),
  ];
  return `${paragraphs.join("\n\n").replace(/[^\P{Cc}\n\t]/gu, "")}\n`;
}

/** What a commit may claim, given how many failures its suite was excused. */
export const verifiedTrailer = (excused: number): string =>
  `Brunch-Verified: ${excused === 0 ? "whole suite" : `all but ${plural(excused, "old failure")}`}`;

const wrap = (line: string, width: number): string[] =>
  line.length <= width ? [line] : (line.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? []);
