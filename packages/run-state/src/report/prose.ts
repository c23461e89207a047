import { closingNothing, fenceFor, GAP, inline } from "./markdown.js";

interface Block {
  readonly kind: "paragraph" | "item" | "code";
  readonly lines: string[];
  /** What begins an item. */
  readonly marker?: string;
}

/**
 * A commit message, a note or a request as Markdown. Its paragraphs, lists and code are kept, and all else is text, as
 * in `plain`. Lines that were wrapped are joined again. A request may hold a log, so its lines stay as they were typed.
 */
export function prose(text: string, lines: "wrapped" | "as typed" = "wrapped"): string {
  return blocksOf(text)
    .map((block, index, all) => {
      const gap = index === 0 ? "" : block.kind === "item" && all[index - 1]?.kind === "item" ? "\n" : "\n\n";
      return `${gap}${render(block, lines === "wrapped")}`;
    })
    .join("");
}

/** As `inline`, for the start of a line. There a sign would begin a list, a rule or a table, and a slash is a command to GitLab. */
export const paragraph = (text: string): string =>
  inline(text)
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/^(?=\/|```)/, GAP);

/** Markdown after a label: on its line if it begins with a paragraph, and otherwise below it. */
export const labelled = (label: string, markdown: string): string =>
  `${label}${/^(?:```|- |\d+\. )/.test(markdown) ? "\n\n" : " "}${markdown}`.trim();

export const quoted = (markdown: string): string => markdown.replace(/^/gm, "> ").replace(/^> $/gm, ">");

function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let fence: string | undefined;
  const begin = (block: Block): Block => blocks[blocks.push(block) - 1] as Block;
  for (const line of text.replace(/[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu, "").split("\n")) {
    const [, opening] = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line) ?? [];
    const [, number, item] = /^\s*(?:[-*+•]|(\d{1,4})[.)])\s+(\S.*)/.exec(line) ?? [];
    const isIndented = /^(?: {4}|\t)/.test(line);
    if (fence !== undefined) {
      if (line.trim().startsWith(fence)) [fence, open] = [undefined, undefined];
      else open?.lines.push(line);
    } else if (opening !== undefined) [fence, open] = [opening, begin({ kind: "code", lines: [] })];
    else if (line.trim() === "") open = undefined;
    else if (isIndented && (!open || open.kind === "code"))
      (open ??= begin({ kind: "code", lines: [] })).lines.push(line.replace(/^(?: {4}|\t)/, ""));
    else if (item !== undefined) open = begin({ kind: "item", lines: [item], marker: number ? `${number}.` : "-" });
    else if (/^#{1,6} +\S/.test(line)) {
      begin({ kind: "paragraph", lines: [line.replace(/^#+/, "")] });
      open = undefined;
    } else if (open && open.kind !== "code") open.lines.push(line);
    else open = begin({ kind: "paragraph", lines: [line] });
  }
  return blocks;
}

function render({ kind, lines, marker }: Block, isWrapped: boolean): string {
  if (kind === "code") {
    const text = closingNothing(lines.join("\n"));
    const fence = fenceFor(text, 3);
    return `${fence}\n${text}\n${fence}`;
  }
  const text = isWrapped ? paragraph(lines.join(" ")) : lines.map(paragraph).join("  \n");
  return kind === "item" ? `${marker} ${text}` : text;
}
