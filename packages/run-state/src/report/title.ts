import type { RunState } from "../run-state.js";
import { oneLine } from "../wording.js";
import { partsOfMessage } from "../writers-words.js";
import { printable } from "./markdown.js";
import { isRevision } from "./scope.js";

const MAX_TITLE = 120;

/** What a run's work is called, as plain text. For one slice that is its commit's subject. A revision does not change it. */
export function titleOfWork({ started: { plan, runId }, units }: RunState): string {
  const slices = [...units.values()].filter((unit) => unit.kind === "slice" && !isRevision(unit));
  const ids = new Set(slices.map(({ id }) => id));
  const planned = plan.slices.filter(({ id }) => ids.has(id));
  const epicIds = new Set(planned.map(({ epic_id }) => epic_id));
  const summaries = plan.epics.filter(({ id }) => epicIds.has(id)).map(({ summary }) => firstSentence(summary));
  const candidates =
    slices.length === 1
      ? [
          partsOfMessage(slices[0]?.work?.message ?? "").subject,
          plan.spec?.title,
          firstSentence(planned[0]?.definition ?? ""),
        ]
      : [plan.spec?.title, summaries.join("; ")];
  return shortened(candidates.map((text) => printable(text ?? "")).find(Boolean) ?? `Brunch run ${runId}`);
}

const firstSentence = (text: string): string =>
  oneLine(text.trim().split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s|\n\s*\n/)[0] ?? "").replace(/\.$/, "");

function shortened(title: string): string {
  const characters = Array.from(title.slice(0, 2 * MAX_TITLE + 2));
  if (characters.length <= MAX_TITLE) return title;
  const start = characters.slice(0, MAX_TITLE - 1).join("");
  return `${start.replace(/[,;]? \S{0,30}$/, "")}…`;
}
