import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Spec } from "@brunchkit/intent-graph";
import type { Gap } from "@brunchkit/intent-graph/internal";
import { theSpec } from "./spec-text.js";

export const specReviewerPrompt = (spec: Spec, known: readonly Gap[]): string =>
  paragraphs(
    "Coding agents will build this spec with nobody to ask. Find what would make them build the wrong thing.",
    bullets([
      "gap: a case, a failure or a goal that nothing covers, and that a builder would have to guess at.",
      "contradiction: items that cannot all hold.",
      "uncheckable: a criterion or an invariant that no test could decide as it is worded.",
    ]),
    "Name the items by their `codes`, and say in `message` what is wrong and what would put it right. Report nothing for style. No findings is a good answer for a good spec.",
    theSpec(spec, Infinity),
    known.length > 0 && data("known already, so do not repeat", bullets(known.map(({ message }) => message))),
  );
