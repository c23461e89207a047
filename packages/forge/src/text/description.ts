import { createHash } from "node:crypto";

/** GitHub's limit, in characters. */
const MAX_LENGTH = 65_536;
const SECTION = /<!-- brunch:start (\w+) -->((?:(?!<!-- brunch:start )[^])*?)<!-- brunch:end -->/;

/** A report as Brunch's own part of a description. The digest in its first line shows later whether anyone has edited it. */
export function sectionOf(report: string): string {
  const inert = report
    .replaceAll("<!-- brunch:", "&lt;!-- brunch:")
    // GitLab obeys a line such as "/merge" in a description, and agents write parts of a report.
    .replace(/^(?=\/[a-z_]+(?:\s|$))/gim, "\\")
    .trim();
  const room = MAX_LENGTH - 200;
  const text =
    inert.length > room ? `${inert.slice(0, room).replace(/[\ud800-\udbff]$/, "")}\n\n[… cut for length]` : inert;
  return `<!-- brunch:start ${digestOf(text)} -->\n\n${text}\n\n<!-- brunch:end -->`;
}

/** A description with the latest report in it. It loses nothing that a person wrote, even inside Brunch's part. */
export function withReport(description: string, report: string): { body: string; warning?: string } {
  const section = sectionOf(report);
  const found = SECTION.exec(description);
  const [whole = "", digest, inside = ""] = found ?? [];
  if (digest === SECTION.exec(section)?.[1]) return { body: description };
  const isEdited = found !== null && digest !== digestOf(inside);
  const before = description.slice(0, found?.index);
  const after = found ? description.slice(found.index + whole.length) : "";
  const kept = found ? (isEdited ? `${inside.trim()}\n\n---\n\n` : "") : before.trim() && "\n\n";
  const body = `${before}${kept}${section}${after}`;
  if (body.length > MAX_LENGTH)
    return {
      body: description,
      warning:
        "The description has no room for the new report, so it was left as it is. `brunch report` prints the report.",
    };
  if (!isEdited) return { body };
  return { body, warning: "Someone has edited the report in the description. Theirs is kept, above the new one." };
}

/** Whether a text is one that Brunch wrote. */
export const isBrunchs = (text: string): boolean => text.trimStart().startsWith("<!-- brunch:");

/** A browser sends other line endings back, and a forge may trim lines, so white space does not count. */
const digestOf = (text: string): string =>
  createHash("sha256").update(text.replace(/\s+/g, "")).digest("hex").slice(0, 12);
