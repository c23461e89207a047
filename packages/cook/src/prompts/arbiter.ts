import { data, paragraphs } from "@brunchkit/agent-host/prompt";
import { type Background, theProject, theWork } from "./background.js";
import { FINDINGS_FORM } from "./reviewer.js";

export function arbiterPrompt({ background, dispute }: { background: Background; dispute: string }): string {
  return paragraphs(
    "You settle a dispute. The agent that writes the code says that a test is wrong. The tests and its code are in your folder.",
    theWork(background),
    theProject(background),
    "# The dispute",
    data("dispute", dispute),
    "# What to decide",
    "Judge the tests against the work, not against the code. A test is wrong if it contradicts the work, cannot pass, or demands what the work does not ask for. Being hard to pass does not make it wrong.",
    "If a test is wrong, report a blocker that says how, and the tests are written again. If the tests are right, report no blocker, and they stand.",
    FINDINGS_FORM,
  );
}
