import { indented, safe } from "../render/text.js";
import { askLine, canAsk } from "./ask.js";
import type { Session } from "./session.js";

/** Puts the planner's questions to the user. Undefined where nobody is at hand, or nobody wants to be asked. */
export function askForPlanner(
  { json, signal, errColors }: Session,
  { yes }: { readonly yes?: boolean | undefined },
): ((question: string) => Promise<string | undefined>) | undefined {
  if (yes || json || !canAsk()) return undefined;
  return (question) => {
    const hint = errColors.dim("Answer, or press Enter to stop here.");
    process.stderr.write(`\n${errColors.bold("The planner asks:")}\n  ${indented(safe(question), 2)}\n${hint}\n`);
    return askLine("> ", signal);
  };
}
