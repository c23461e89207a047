import { quote } from "@brunchkit/documents/internal";
import { type Rule, subject, warning } from "./rule.js";

const OPERATOR = /^(?:\|\|?|&&|[12]?>.*)$/;

/** A search may well be for `&&`, and a path may have a space in it, so these are no errors. */
export const shellInUntil: Rule = function* ({ plan }) {
  for (const [index, { id, until = [] }] of plan.slices.entries()) {
    const at = until.findIndex((word, position) => (position === 0 ? /^!$|\s/ : OPERATOR).test(word));
    if (at < 0) continue;
    yield warning(
      "shell-in-until",
      ["slices", index, "until", at],
      `${subject("slice", id)} has ${quote(until[at] ?? "")} as one word of "until", which no shell reads.`,
      'Give each word as an item, such as [git, grep, -n, oldName], or ask for a shell: [sh, -c, "…"].',
    );
  }
};
