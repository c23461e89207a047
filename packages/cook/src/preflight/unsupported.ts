import type { Plan } from "@brunchkit/plan-contract";
import { errorFinding, type FileFinding } from "../cook-error.js";

/** Fields of a valid plan that `cook` does not act on. To run without them would report checks that never happened. */
export function unsupportedFields({ epics }: Plan): FileFinding[] {
  return epics.flatMap((epic, index) =>
    Object.entries({
      probe: epic.probe !== undefined,
      reachability: epic.reachability !== undefined,
      examples: epic.examples.length > 0,
    })
      .filter(([, present]) => present)
      .map(([field]) => ({
        ...errorFinding(
          "unsupported-field",
          `The epic "${epic.id}" has \`${field}\`, which this version of cook cannot run.`,
          "Remove it, or cover it with an integration test.",
        ),
        path: ["epics", index, field],
      })),
  );
}
