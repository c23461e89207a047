import type { Evidence } from "../step-result.js";
import type { UnitState } from "../unit-state.js";
import { clip, oneLine, plural, someOf } from "../wording.js";
import { hasLanded, partsOfMessage } from "../writers-words.js";
import type { Section } from "./layout.js";
import { code, inline, plain } from "./markdown.js";
import { labelled, paragraph, prose, quoted } from "./prose.js";
import { isRevision, type Scope } from "./scope.js";

/** A request may be a whole issue, a test's log, or every comment of a review. */
const MAX_UNFOLDED = { characters: 600, lines: 8 };
const MAX_REQUEST = 8000;

/** What is on the run's branch and why, in its writers' words or else the plan's. Revisions follow in order. */
export function changesOf(scope: Scope, title: string): Section[] {
  const { units } = scope;
  const first = units.filter((unit) => unit.kind === "slice" && !isRevision(unit));
  const only = first.length === 1 ? first[0] : undefined;
  const repairs = units.filter((unit) => unit.kind !== "slice" && hasLanded(unit) && hasCode(unit));
  return [
    { as: "paragraphs", items: only && (hasLanded(only) || only.request) ? storyOf(only, scope, title) : [] },
    { items: only ? [] : first.filter(hasLanded).map((unit) => entryOf(unit, scope)) },
    ...units.filter(isRevision).map((unit): Section => {
      const { subject } = messageOf(unit);
      const name = plain(unit.id.replace("revision-", "Revision ").replace(/-merge$/, ", its merge"));
      return {
        title: subject ? `${name}: ${inline(subject)}` : name,
        as: "paragraphs",
        items: storyOf(unit, scope, subject),
      };
    }),
    { title: "Repairs", items: repairs.map((unit) => entryOf(unit, scope)) },
  ];
}

const hasCode = ({ work }: UnitState): boolean => work !== undefined && work.commit !== work.tests;

/** The message of work that has not landed describes nothing that is on the branch. */
const messageOf = (unit: UnitState): ReturnType<typeof partsOfMessage> =>
  partsOfMessage(hasLanded(unit) ? (unit.work?.message ?? "") : "");

/** One of several commits. */
function entryOf(unit: UnitState, { briefs }: Scope): string {
  const { id, kind, failures, evidence } = unit;
  const { subject, body } = messageOf(unit);
  const [found] = failures;
  const why = kind === "slice" ? (briefs.get(id)?.text ?? "") : found ? `It mends this: ${found.summary}` : "";
  const name = kind === "run" ? "final check" : code(id);
  const lead = subject ? `**${inline(subject)}** (${name}).` : `${name}:`;
  return [labelled(lead, prose(body || why)), patternsOf(evidence)].filter(Boolean).join("\n\n");
}

/** A change that is told by itself, below a heading that has said `said`. */
function storyOf(unit: UnitState, scope: Scope, said: string): string[] {
  const { request, work, evidence } = unit;
  const { subject, body } = messageOf(unit);
  const words = scope.briefs.get(unit.id)?.text ?? "";
  const files = hasLanded(unit) ? (evidence.audit?.files ?? []) : [];
  const repeats = (text: string): boolean => oneLine(text).replace(/\.$/, "") === said.replace(/\.$/, "");
  const why = request ? (repeats(words) ? "" : askedFor(words, request.url)) : body ? "" : prose(words);
  return [
    request ? standingOf(unit, scope) : "",
    repeats(subject) ? "" : prose(subject),
    prose(body),
    request?.onto ? mergeOf(unit, request.onto) : why,
    work?.cause ? labelled("**Cause:**", prose(work.cause)) : "",
    patternsOf(evidence),
    files.length > 0 ? `**${request?.onto ? "Edited in the merge" : "Files"}:** ${someOf(files.map(code), 20)}` : "",
  ].filter(Boolean);
}

/** What must be said of a request that is not simply on the branch. */
function standingOf(unit: UnitState, { state: { revision, ended } }: Scope): string {
  if (unit.status === "skipped") return "**This was skipped, and is not on the branch.**";
  if (unit.status === "done" && !hasLanded(unit)) return "This needed no change.";
  if (ended?.status !== "completed" && revision?.requests.some(({ slice }) => slice === unit.id))
    return `**This is not on ${code(revision.branch)} yet.**`;
  return hasLanded(unit) || !isRevision(unit) ? "" : "**This has not landed.**";
}

function mergeOf(unit: UnitState, { ref, commit }: { readonly ref: string; readonly commit: string }): string {
  const conflicts = unit.work?.merge?.conflicts ?? [];
  const how =
    conflicts.length > 0
      ? `These files were in conflict: ${someOf(conflicts.map(code), 20)}.`
      : "Nothing was in conflict.";
  return `${hasLanded(unit) ? "Merges" : "The request is to merge"} ${code(ref)} at ${code(commit.slice(0, 12))}. ${how}`;
}

/** Words that came from the forge are folded, since the reader has them there. */
function askedFor(words: string, url: string | undefined): string {
  const text = prose(clip(words, MAX_REQUEST), "as typed");
  if (url !== undefined || words.length > MAX_UNFOLDED.characters || text.split("\n").length > MAX_UNFOLDED.lines)
    return `<details>\n<summary>What was asked for</summary>\n\n${quoted(text)}\n\n</details>`;
  return text.includes("\n") ? `**Asked for:**\n\n${quoted(text)}` : `**Asked for:** ${paragraph(words)}`;
}

/** A mechanical diff as its reviewer saw it, so that a person can read it the same way. */
function patternsOf({ mechanical }: Evidence): string {
  if (!mechanical) return "";
  const { patterns, renamedFiles, exceptions } = mechanical;
  const edits = patterns.map(({ from, to, count, files }) => {
    const edit = !from ? `${code(to)} is added` : to ? `${code(from)} becomes ${code(to)}` : `${code(from)} is removed`;
    return `${edit} (${plural(count, "time")} in ${plural(files, "file")})`;
  });
  const all = [...edits, ...(renamedFiles > 0 ? [`${plural(renamedFiles, "file")} renamed`] : [])];
  const rest = exceptions > 0 ? `Its reviewer read ${plural(exceptions, "other hunk")}.` : "There is no other edit.";
  return `**Reviewed by its pattern:** ${someOf(all, 10)}. ${rest}`;
}
