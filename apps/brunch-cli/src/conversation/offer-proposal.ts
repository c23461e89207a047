import type { Applied, Proposal } from "@brunchkit/interview/internal";
import { renderDiff, tally } from "../render/conversation/item-tree.js";
import { aside, success, warning } from "../render/conversation/layout.js";
import { paragraphs } from "../render/text.js";
import { type Conversation, refusalOf } from "./conversation.js";
import { isNo, isYes } from "./read-input.js";

export function showProposal({ screen }: Conversation, { proposalId, diff }: Proposal): void {
  screen.block(
    paragraphs(`${screen.colors.bold(proposalId)} ${screen.colors.dim(`(${tally(diff)})`)}`, renderDiff(screen, diff)),
  );
}

/** Makes a proposal's changes, and names the needs that they raise. */
export async function acceptProposal({ workspace, screen }: Conversation, proposalId: string): Promise<Applied> {
  const applied = await workspace.call("proposal.accept", { proposalId });
  const { specId, revision, needs } = applied;
  screen.block(success(screen, `Accepted. ${specId} is at revision ${revision}.`));
  const named = needs.map(({ code, causedBy }) => `${code} (because of ${causedBy})`);
  screen.print(
    needs.length > 0
      ? warning(screen, `To look at again: ${named.join(", ")}.`)
      : aside(screen, "It puts nothing else in doubt.", "  "),
  );
  return applied;
}

/** Asks for a yes or a no. Anything else leaves the proposal open, and is given back as the next thing said. */
export async function offerProposal(
  conversation: Conversation,
  { proposalId }: Proposal,
): Promise<{ line: string | undefined } | undefined> {
  const { workspace, screen } = conversation;
  screen.block(aside(screen, "Type yes to accept it, no to turn it down, or go on talking."));
  let line = await screen.ask("Accept? ");
  while (line?.trim() === "") line = await screen.ask("Accept? (yes or no) ");
  const word = line?.trim().replace(/^\/accept$/, "yes") ?? "";
  if (!isYes(word) && !isNo(word)) return { line };
  try {
    if (isYes(word)) await acceptProposal(conversation, proposalId);
    else {
      await workspace.call("proposal.reject", { proposalId });
      screen.print(aside(screen, "Turned down. The spec is as it was.", "  "));
    }
  } catch (error) {
    const { code, message } = refusalOf(error);
    const stale =
      "The spec was changed somewhere else after this was proposed, so nothing was accepted. Ask for it again.";
    screen.print(warning(screen, code === "stale-revision" ? stale : message));
  }
  return undefined;
}
