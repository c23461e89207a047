import type { UnitState } from "../unit-state.js";
import { clip, oneLine, someOf } from "../wording.js";
import { hasLanded, partsOfMessage } from "../writers-words.js";
import type { Section } from "./layout.js";
import { code, inline, plain } from "./markdown.js";
import { labelled, prose, quoted } from "./prose.js";
import { isRevision, type Scope } from "./scope.js";

/** A request may be a whole issue, or every comment of a review. */
const MAX_UNFOLDED = 600;
const MAX_REQUEST = 8000;

/** What is on the run's branch and why, in its writers' words or else the plan's. Revisions follow in order. */
export function changesOf(scope: Scope, title: string): Section[] {
  const { units } = scope;
  const first = units.filter((unit) => unit.kind === "slice" && !isRevision(unit));
  const repairs = units.filter((unit) => unit.kind !== "slice" && hasLanded(unit) && unit.work?.message);
  const only = first.length === 1 ? first[0] : undefined;
  const listed = [...(only ? [] : first.filter(hasLanded)), ...repairs];
  return [
    { as: "paragraphs", items: only && (hasLanded(only) || only.request) ? storyOf(only, scope, title) : [] },
    { items: listed.map((unit) => entryOf(unit, scope)) },
    ...units.filter(isRevision).map((unit): Section => {
      const { subject } = messageOf(unit);
      const name = plain(unit.id.replace("revision-", "Revision ").replace(/-merge$/, ", its merge"));
      return {
        title: subject && hasLanded(unit) ? `${name}: ${inline(subject)}` : name,
        as: "paragraphs",
        items: storyOf(unit, scope, subject),
      };
    }),
  ];
}

/** The message of work that has not landed describes nothing that is on the branch. */
const messageOf = (unit: UnitState): ReturnType<typeof partsOfMessage> =>
  partsOfMessage(hasLanded(unit) ? (unit.work?.message ?? "") : "");

/** One of several commits. */
function entryOf(unit: UnitState, { briefs }: Scope): string {
  const { subject, body } = messageOf(unit);
  const planned = unit.kind === "slice" ? (briefs.get(unit.id)?.text ?? "") : "";
  const lead = subject ? `**${inline(subject)}** (${code(unit.id)}).` : `${code(unit.id)}:`;
  return labelled(lead, prose(body || planned));
}

/** A change that is told by itself, below a heading that has said `said`. */
function storyOf(unit: UnitState, { briefs }: Scope, said: string): string[] {
  const { request, work, status } = unit;
  const { subject, body } = messageOf(unit);
  const words = briefs.get(unit.id)?.text ?? "";
  const told = [subject === said ? "" : prose(subject), prose(body)];
  if (!request) return [...told, body ? "" : prose(words)].filter(Boolean);

  const { onto } = request;
  const conflicts = work?.merge?.conflicts ?? [];
  return [
    hasLanded(unit) ? "" : status === "done" ? "This needed no change." : "**This is not on the branch.**",
    ...told,
    onto
      ? `${hasLanded(unit) ? "Merges" : "It is to merge"} ${code(onto.ref)} at ${code(onto.commit.slice(0, 12))}.`
      : "",
    conflicts.length > 0 ? `These files were in conflict: ${someOf(conflicts.map(code), 20)}.` : "",
    work?.cause ? labelled("**Cause:**", prose(work.cause)) : "",
    onto ? "" : askedFor(words),
  ].filter(Boolean);
}

function askedFor(words: string): string {
  const text = prose(clip(words, MAX_REQUEST));
  if (oneLine(words).length > MAX_UNFOLDED)
    return `<details>\n<summary>What was asked for</summary>\n\n${quoted(text)}\n\n</details>`;
  return text.includes("\n") ? `**Asked for:**\n\n${quoted(text)}` : labelled("**Asked for:**", text);
}
