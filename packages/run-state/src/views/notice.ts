import { describeEdit } from "@brunchkit/plan-contract";
import { questionOf } from "../halts.js";
import { mapTexts } from "../report/map-texts.js";
import { printable } from "../report/markdown.js";
import { titleOfWork } from "../report/title.js";
import type { RunState } from "../run-state.js";
import type { Halt } from "../step-result.js";
import type { UnitState } from "../unit-state.js";
import { clip, firstLine, nameOfUnit, plural } from "../wording.js";
import { breakingChangesOf, writerNotesOf, type WritersWord } from "../writers-words.js";

/** What the user's `notify` command reads. It may be passed on to anywhere, so it quotes no secret and no example. */
export interface Notice {
  readonly event: "asked" | "halted" | "completed";
  readonly runId: string;
  /** What the work is called, and what has happened, each on one line. */
  readonly title: string;
  readonly text: string;
  readonly repo: string;
  readonly folder: string;
  readonly branch: string | null;
  readonly partialBranch: string | null;
  /** For `asked`, the units that have just halted. Otherwise all that wait. */
  readonly questions: readonly {
    readonly unit: string;
    readonly reason: Halt["reason"];
    readonly happened?: string | undefined;
    readonly question: string;
  }[];
  readonly breakingChanges: readonly WritersWord[];
  readonly writerNotes: readonly WritersWord[];
  /** The planner's edits that wait for approval. */
  readonly replan?: readonly string[] | undefined;
  /** What stopped the run, or what could not be done with its result. */
  readonly problem?: string | undefined;
}

/** What a notice is given for. */
export type Occasion =
  | { readonly event: "asked"; readonly units: readonly UnitState[] }
  | { readonly event: "halted" | "completed"; readonly problem?: string | undefined };

const MAX_LISTED = 50;
const MAX_TEXT = 2000;

/** The notice of a run as it stands. `redact` removes the user's keys from a text. */
export function noticeOf(
  state: RunState,
  occasion: Occasion,
  { folder, redact }: { readonly folder: string; readonly redact: (text: string) => string },
): Notice {
  const { started, ended, units, proposed } = state;
  const clean = (text: string): string => clip(redact(text), MAX_TEXT);
  const words = (all: readonly WritersWord[]): WritersWord[] =>
    all.slice(0, MAX_LISTED).map(({ unit, text }) => ({ unit, text: clean(text) }));
  const halted = occasion.event === "asked" ? occasion.units : [...units.values()];
  const questions = halted.flatMap(({ id, halt, round }) => {
    if (!halt) return [];
    // The words of an example that could not be started name its program.
    const isOfExample = halt.reason === "infra" && round.outcomes.at(-1)?.step === "examples";
    const happened = isOfExample ? undefined : clean(halt.summary);
    return { unit: id, reason: halt.reason, happened, question: clean(questionOf(halt)) };
  });
  const problem = occasion.event === "asked" ? undefined : (occasion.problem ?? ended?.problem);
  const facts = {
    event: occasion.event,
    runId: started.runId,
    title: titleOfWork(mapTexts(state, redact)),
    repo: ended?.repo ?? started.repo,
    folder,
    branch: ended?.branch ?? null,
    partialBranch: ended?.partialBranch ?? null,
    questions,
    breakingChanges: words(breakingChangesOf(state)),
    writerNotes: words(writerNotesOf(state)),
    replan: proposed?.edits.slice(0, MAX_LISTED).map((edit) => clean(describeEdit(edit))),
    problem: problem && clean(problem),
  };
  const skips = [...units.values()].filter(({ status }) => status === "skipped").length;
  return { ...facts, text: printable(textOf(facts, skips)), questions: questions.slice(0, MAX_LISTED) };
}

function textOf(notice: Omit<Notice, "text">, skips: number): string {
  const { event, runId, branch, questions, breakingChanges, writerNotes, problem } = notice;
  const why = problem ? ` ${firstLine(problem)}` : "";
  if (event === "completed") {
    const counts = { skip: skips, "breaking change": breakingChanges.length, note: writerNotes.length };
    const toRead = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []));
    return `Run ${runId} completed on ${branch}${toRead.length > 0 ? `, with ${toRead.join(", ")}` : ""}.${why}`;
  }
  const [first, ...others] = questions;
  const lead = `Run ${runId} ${event === "asked" ? "needs an answer" : "halted"}.`;
  if (problem || !first) return `${lead}${why}`;
  const said = firstLine(first.reason === "asked" ? first.question : (first.happened ?? first.question));
  return `${lead} ${nameOfUnit(first.unit)}: ${said}${others.length > 0 ? ` (and ${others.length} more)` : ""}`;
}

/** Whether a halt is told at once. One that is the machine's or the budget's, or that ends the work, waits for the run's end. */
export function isAskedAtOnce({ halt }: UnitState, { units }: RunState): boolean {
  if (!halt || halt.reason === "infra" || halt.reason === "budget") return false;
  return halt.reason === "asked" || [...units.values()].some(({ status }) => status === "running");
}
