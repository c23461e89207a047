import type { Plan } from "@brunchkit/plan-contract";
import { errorFinding, type FileFinding } from "../cook-error.js";

/** Fields of a valid plan that `cook` does not act on. To run without them would report checks that never happened. */
export function unsupportedFields({ epics }: Plan): FileFinding[] {
  return epics.flatMap(({ id, examples }, index) => {
    if (examples.length === 0) return [];
    const message = `The epic "${id}" has \`examples\`, which this version of cook cannot run.`;
    const hint = "Remove them, or cover them with an integration test.";
    return { ...errorFinding("unsupported-field", message, hint), path: ["epics", index, "examples"] };
  });
}
