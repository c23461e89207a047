import type { FileFinding } from "@brunchkit/cook";
import { type Colors, indented, nearby, safe } from "./text.js";

/** Findings as a compiler would print them, so that an editor can jump to each. */
export function renderFindings(findings: readonly FileFinding[], colors: Colors): string {
  return findings
    .map(({ file, line, column, severity, code, message, hint }) => {
      const place =
        file === undefined
          ? ""
          : `${safe([nearby(file), line, column].filter((part) => part !== undefined).join(":"))}: `;
      const label = severity === "error" ? colors.red("error") : colors.yellow("warning");
      const remedy = hint === undefined ? "" : `\n  ${indented(safe(hint), 2)}`;
      const [first, ...rest] = safe(message.trimEnd()).split("\n");
      return `${place}${label}: ${indented([`${first} ${colors.dim(`[${code}]`)}`, ...rest].join("\n"), 2)}${remedy}`;
    })
    .join("\n");
}
