import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Work } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import type { StepEffect, StepInput } from "../work/step.js";

/** What a code writer is told of the commit message and the notes that it is to give. */
export const handOverRules = (_input: StepInput): StepEffect<string> =>
  Effect.succeed(
    paragraphs(
      "# Handing over",
      'Give the commit message, and any notes for the reader: call the `hand_over` tool, or give the result {"commit": "…", "notes": ["…"]}.',
    ),
  );

/** What a reviewer is shown of the code writer's own words. */
export const writersWords = ({ remarks = [] }: Work): string | undefined =>
  remarks.length > 0 ? `Its writer's notes for the reader:\n${data("notes", bullets(remarks))}` : undefined;
