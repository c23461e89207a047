import MarkdownIt from "markdown-it";
import { plainText } from "./plain-text.js";

const parser = new MarkdownIt("commonmark").disable(["strip_references", "inline", "text_join"]);

/** In a block of HTML, a comment that is never closed hides the rest. */
const IN_HTML = /<!--[^]*?(?:-->|$)/g;
const ESCAPE_SPAN_OR_COMMENT = /\\[^]|(?<!`)(`+)(?!`)[^]*?(?<!`)\1(?!`)|<!--[^]*?-->/g;
const LABEL = /\[[^\]]+\](?=:)/;

/**
 * Markdown less what its page does not show: HTML comments, and link definitions that nothing uses. Whoever chose an issue
 * never saw those. Code is kept as it is, since there a comment is visible, and may be the very subject.
 */
export function visibleMarkdown(markdown: string): string {
  const text = plainText(markdown);
  const lines = text.split("\n");
  for (const { type, map } of parser.parse(text, {})) {
    if (!map || !["html_block", "inline", "reference_definition"].includes(type)) continue;
    const [from, to] = map;
    const block = lines.slice(from, to).join("\n");
    lines.fill(GONE, from, to);
    lines[from] = shownOf(type, block, text) || GONE;
  }
  return lines
    .filter((line) => line !== GONE)
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

/** No plain text holds this. */
const GONE = "\0";

function shownOf(type: string, block: string, whole: string): string {
  if (type === "html_block") return block.replace(IN_HTML, "");
  if (type === "inline") return block.replace(ESCAPE_SPAN_OR_COMMENT, (found) => (found.startsWith("<") ? "" : found));
  const label = LABEL.exec(block)?.[0].toLowerCase() ?? "";
  const afterEach = whole.toLowerCase().split(label).slice(1);
  return afterEach.some((after) => !after.startsWith(":")) ? block : "";
}
