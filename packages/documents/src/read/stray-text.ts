import { type Finding, refusal } from "../finding.js";
import type { PositionAt } from "../position.js";

interface Sign {
  readonly pattern: RegExp;
  /** Set for what may rightly appear inside text, and so counts only beside a line that failed to parse. */
  readonly local?: true;
  readonly what: string;
  readonly hint: string;
}

const SIGNS: readonly Sign[] = [
  { pattern: /^(?:<{7}|>{7}) /gm, what: "a merge conflict marker", hint: "Resolve the conflict." },
  { pattern: /^```/gm, what: "a Markdown code fence", hint: "Keep only what is between the fences." },
  { pattern: /^[ \t]*\/[/*]/gm, local: true, what: "a // or /* comment", hint: "Remove it, or start it with #." },
  {
    pattern: /^[ -]*(?:[\w-]+:)?[\u00a0\u2000-\u200b\u202f\u3000]/gm,
    local: true,
    what: "a no-break or other special space, as in text copied from a web page",
    hint: "Retype it as an ordinary space.",
  },
  { pattern: /^ *\t[ \t]*[\w-]/gm, local: true, what: "a tab in its indentation", hint: "Indent with spaces." },
];

/** For a file that failed to parse: the everyday cause, which the parser describes only by its after-effects. */
export function strayText(text: string, at: PositionAt, brokenLines: ReadonlySet<number>): Finding | undefined {
  for (const { pattern, local, what, hint } of SIGNS) {
    for (const { index } of text.matchAll(pattern)) {
      const position = at(index);
      if (local && ![-1, 0, 1].some((step) => brokenLines.has(position.line + step))) continue;
      return { ...refusal("syntax-error", `This is not valid YAML or JSON: the line has ${what}.`, hint), ...position };
    }
  }
  return undefined;
}
