import { isSpecId } from "@brunchkit/capabilities";
import { OPENING } from "@brunchkit/interview";
import { conductInterview, ending, exitOnLeaving } from "../conversation/conduct-interview.js";
import { fillForm } from "../conversation/fill-form.js";
import type { Form } from "../conversation/forms.js";
import { hold, refusalOf, type Talk, type TalkFlags } from "../conversation/talk.js";
import { EXIT, type Outcome } from "../outcome.js";
import { renderQuestion, renderRule } from "../render/conversation/interview-turn.js";
import { aside, blocks, paragraph, warning } from "../render/conversation/page.js";
import { renderRecap } from "../render/conversation/recap.js";
import { renderFindings } from "../render/findings.js";
import { plural } from "../render/text.js";
import type { Session } from "../terminal/session.js";
import { usageError } from "../usage-error.js";

export interface InterviewFlags extends TalkFlags {
  readonly new?: boolean;
}

export const interview = (session: Session, spec: string | undefined, flags: InterviewFlags): Promise<Outcome> =>
  hold(session, flags, async (talk) => {
    if (spec !== undefined && isSpecId(spec)) {
      if (!flags.new) return resumeInterview(talk, spec);
      throw usageError("bad-usage", `--new begins another spec, and ${spec} is a stored one.`, "Drop one of the two.");
    }
    const [latest, ...others] = flags.new
      ? []
      : (await talk.workspace.call("spec.listUnfinished", { path: spec })).specIds;
    if (spec !== undefined) {
      if (latest === undefined) return startFrom(talk, spec);
      const why = `${spec} was imported before, as ${latest}, and is not read again. To start over from it, add --new.`;
      return resumeInterview(talk, latest, why);
    }
    if (latest === undefined) return begin(talk);
    const also = others.length > 0 ? ` Also unfinished: ${others.join(", ")}.` : "";
    return resumeInterview(talk, latest, `It is the latest that is unfinished; --new begins another.${also}`);
  });

export async function resumeInterview(talk: Talk, specId: string, why?: string): Promise<Outcome> {
  const { workspace, screen } = talk;
  const { title, phase, items } = await workspace.call("spec.getStatus", { specId });
  if (phase === "done") return ending(talk, specId, "finished");
  const agent = await workspace.checkAgent();
  heading(talk, `${phase === null ? "Interview for" : "Resuming"} ${specId}${title ? `: ${title}` : ""}`, agent);
  if (why) screen.print(aside(screen, why));
  screen.block(renderRecap(screen, await workspace.call("chat.getPrimary", { specId }), items));
  return conductInterview(talk, specId);
}

async function startFrom(talk: Talk, path: string): Promise<Outcome> {
  const { workspace, screen, signal } = talk;
  const agent = await workspace.checkAgent();
  const { specId, findings } = await screen.waiting(
    "Reading the spec",
    workspace.call("spec.import", { path }, signal),
  );
  const { items, requirements } = await workspace.call("spec.getStatus", { specId });
  screen.print(renderFindings(findings, screen.colors));
  heading(talk, `Imported ${path} as ${specId}`, agent);
  screen.print(
    aside(
      screen,
      `The interview starts from its ${plural(requirements, "requirement")} among ${plural(items, "item")}. The source is left as it is.`,
    ),
  );
  return conductInterview(talk, specId);
}

/** The spec is made by the first answer, so leaving before it stores nothing. */
async function begin(talk: Talk): Promise<Outcome> {
  const { workspace, screen } = talk;
  heading(talk, "A new interview", await workspace.checkAgent());
  const form: Form = {
    title: "question 1",
    body: renderQuestion(screen, OPENING),
    hint: "Answer in your own words, or /help.",
    commands: [],
    take: (input) =>
      input.kind === "words"
        ? { text: input.text }
        : screen.print(warning(screen, "First say what you want to build.")),
  };
  screen.block(blocks(renderRule(screen, "grounding", form.title), form.body, aside(screen, form.hint)));
  for (;;) {
    const said = await fillForm(talk, form);
    if (typeof said === "string") {
      screen.block("Nothing was stored.");
      const exit = exitOnLeaving(said);
      return { exit, json: { ok: exit === EXIT.done, finished: false, specId: null } };
    }
    const made = await workspace.call("spec.create", { brief: said.text }).catch(refusalOf);
    if ("specId" in made) {
      screen.print(aside(screen, `Stored as ${made.specId}. You can leave at any time, and resume.`, "  "));
      return conductInterview(talk, made.specId);
    }
    screen.print(warning(screen, made.message));
  }
}

function heading({ screen }: Talk, text: string, agent: string): void {
  screen.print(paragraph(screen, text, { style: screen.colors.bold }));
  screen.print(aside(screen, `Agent: ${agent}`));
}
