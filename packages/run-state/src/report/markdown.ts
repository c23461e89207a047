import { oneLine } from "../wording.js";

/** Text that Markdown shows as it is, on one line: no link, image, tag, mention or table cell comes of it. */
export const plain = (text: string): string =>
  oneLine(text.replace(/\p{Cc}/gu, " "))
    .replace(/[\\`*_[\]<>|~&#$]/g, "\\$&")
    .replace(/@(?=\w)/g, "@\u200b");

/** A path or a name as inline code. */
export function code(text: string): string {
  const line = oneLine(text.replace(/\p{Cc}/gu, " "));
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** A heading and its list, or nothing if the list is empty. */
export const section = (title: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`## ${title}`, items.map((item) => `- ${item}`).join("\n")] : [];

export const table = (head: readonly string[], rows: readonly (readonly string[])[]): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
