import type { ReactNode } from "react";

const TONES: Readonly<Record<string, string>> = { "+": "good", "-": "bad", "@": "plain" };

/** One file's unified diff, less the lines that name it. */
export const Diff = ({ label, diff }: { readonly label: string; readonly diff: string }): ReactNode => (
  <pre className="plan-diff" role="group" aria-label={label} tabIndex={0}>
    {diff
      .slice(diff.indexOf("\n@@") + 1)
      .trimEnd()
      .split("\n")
      .map((line, index) => (
        <span key={index} data-tone={TONES[line.charAt(0)]}>
          {line}
          {"\n"}
        </span>
      ))}
  </pre>
);
