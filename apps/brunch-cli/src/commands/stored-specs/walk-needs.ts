import { CapabilityError } from "@brunchkit/capabilities";
import type { InputOf, Workspace } from "@brunchkit/capabilities/workspace";
import { mark, renderFindings } from "../../render/messages.js";
import { type Need, renderApplied, renderNeed } from "../../render/stored-specs/needs.js";
import { askLine } from "../../terminal/ask.js";
import type { Session } from "../../terminal/session.js";
import { withTypedWords } from "./typed-words.js";

const CHOICES = ["apply", "keep", "edit", "remove", "skip", "quit"] as const;
type Choice = (typeof CHOICES)[number];

interface Step {
  readonly specId: string;
  readonly need: Need;
  readonly words: string;
}

/** Puts each need to the person, upstream first. The spec is read again after each, as settling one can raise or close others. */
export async function walkNeeds(
  session: Session,
  workspace: Workspace,
  { specId, classifyNew }: { readonly specId: string; readonly classifyNew: () => Promise<void> },
): Promise<void> {
  const colors = session.errColors;
  const print = (text: string): boolean => process.stderr.write(`${text}\n`);
  const skipped = new Set<number>();
  for (;;) {
    const { needs, items } = await workspace.call("spec.read", { specId });
    const ahead = needs.filter(({ needId }) => !skipped.has(needId));
    const [need] = ahead;
    if (!need) return;
    const words = items.find(({ code }) => code === need.code)?.content ?? "";
    print(`\n${renderNeed(need, words, colors)}\n`);
    const choice = await choose(session, need, ahead.length);
    if (choice === "quit") return;
    if (choice === "skip") skipped.add(need.needId);
    else print(await settle(session, workspace, { specId, need, words }, choice));
    await classifyNew();
  }
}

async function choose({ signal, errColors }: Session, { verdict }: Need, left: number): Promise<Choice> {
  const offered = CHOICES.filter((choice) => choice !== "apply" || verdict?.kind === "edit");
  const keys = offered.map((choice) => `[${errColors.bold(choice.charAt(0))}]${choice.slice(1)}`).join(" ");
  for (;;) {
    const answer =
      (await askLine(`(${left} left) ${keys}? `, signal, { holdTypeAhead: true }))?.trim().toLowerCase() ?? "quit";
    const choice = offered.find((each) => answer === each || answer === each.charAt(0));
    if (choice) return choice;
  }
}

/** Gives what to say of it. A need that another process has settled meanwhile does not end the walk. */
async function settle(
  session: Session,
  { call }: Workspace,
  { specId, need: { needId, code }, words }: Step,
  choice: Exclude<Choice, "skip" | "quit">,
): Promise<string> {
  const colors = session.errColors;
  const resolve = (how: Pick<InputOf<"need.resolve">, "action" | "content">) =>
    call("need.resolve", { specId, needId, ...how });
  try {
    const applied =
      choice === "edit"
        ? await withTypedWords(session, { name: code, words }, async (content) =>
            content === words.trim() ? undefined : resolve({ action: "edit", content }),
          )
        : await resolve({ action: choice === "keep" ? "confirm" : choice });
    if (!applied) return `${mark("info", colors)} There are no new words, so ${code} is still in doubt.`;
    return choice === "keep" ? `${mark("done", colors)} ${code} stays as it is.` : renderApplied(applied, colors);
  } catch (error) {
    if (!(error instanceof CapabilityError)) throw error;
    return renderFindings(error.findings, colors);
  }
}
