import { clean, type Cleaned, type CleanOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { plural, safeLine } from "../render/text.js";

export async function cleanCommand(options: CleanOptions): Promise<Outcome> {
  const cleaned = await clean(options);
  const { runId, worktrees, removed, kept, landings = [], unreached = [] } = cleaned;
  const list = (heading: string, names: readonly string[]): string[] =>
    names.length > 0 ? [heading, ...names.map((name) => `  ${safeLine(name)}`)] : [];
  const lines = [
    ...landings.map(safeLine),
    `Run ${runId} had ${plural(worktrees, "worktree")} to remove.`,
    ...list("Removed:", removed),
    ...list(safeLine(whyKept(cleaned, options)), kept),
    ...list("Could not be reached, and may still have refs of the run:", unreached),
  ];
  return { exit: EXIT.done, json: { ok: true, ...cleaned }, text: lines.join("\n") };
}

function whyKept({ greenfield }: Cleaned, { force }: CleanOptions): string {
  if (force) return "Kept, being checked out:";
  if (!greenfield) return "Kept, as it is not merged into the branch that is checked out (--force removes it):";
  return greenfield.deliveredTo === undefined
    ? `Kept, as ${greenfield.repo} is the only copy of the work (--force removes it):`
    : `The result was delivered to ${greenfield.deliveredTo}. Kept in the run's own repository (--force removes that, and leaves the result):`;
}
