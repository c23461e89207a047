import type { FileFinding, Verification } from "@brunchkit/capabilities/internal/terminal";
import { lines, safe } from "./text.js";

/** Findings and survivors as GitHub Actions' workflow commands. It shows ten of a level, so survivors come before other warnings. */
export function annotations(findings: readonly FileFinding[], survived: Verification["mutants"]["survived"]): string {
  const survivors = survived.map(({ file, line, change }): FileFinding => ({
    code: "survivor",
    severity: "warning",
    file,
    line,
    message: `No test fails with this change: ${change}`,
  }));
  const of = (level: FileFinding["severity"]): FileFinding[] => findings.filter(({ severity }) => severity === level);
  return [...of("error"), ...survivors, ...of("warning")].map(annotation).join("\n");
}

function annotation({ severity, code, file, line, message, hint }: FileFinding): string {
  const properties = Object.entries({ file, line, title: `Brunch (${code})` }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${severity} ${properties.join(",")}::${escaped(lines(message, hint), /[%\r\n]/g)}`;
}

const escaped = (text: string, special: RegExp): string => safe(text).replace(special, encodeURIComponent);

/** Text that the runner cannot take for a command, in either of its syntaxes, whatever a test has printed. */
export const inert = (text: string): string => text.replace(/^(\s*:):/gm, "$1 :").replaceAll("##[", "## [");
