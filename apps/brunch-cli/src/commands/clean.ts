import { clean, type CleanOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { plural, safeLine } from "../render/text.js";

export async function cleanCommand(options: CleanOptions): Promise<Outcome> {
  const cleaned = await clean(options);
  const { runId, worktrees, removed, kept } = cleaned;
  const list = (heading: string, names: readonly string[]): string[] =>
    names.length > 0 ? [heading, ...names.map((name) => `  ${safeLine(name)}`)] : [];
  const why = options.force
    ? "Kept, being checked out:"
    : "Kept, as it is not merged into the branch that is checked out (--force removes it):";
  const lines = [
    `Run ${runId} had ${plural(worktrees, "worktree")} to remove.`,
    ...list("Removed:", removed),
    ...list(why, kept),
  ];
  return { exit: EXIT.done, json: { ok: true, ...cleaned }, text: lines.join("\n") };
}
