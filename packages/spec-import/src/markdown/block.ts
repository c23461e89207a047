/** A piece of a document, holding whatever is written under it: a heading its section, a label its list. */
export interface Block {
  /** A `row` is a table row's first cell, with a `Header: cell` paragraph for each other. `markup` is not content. */
  readonly type: "heading" | "paragraph" | "bullet" | "row" | "code" | "markup" | "rule";
  readonly line: number;
  /** The last line of its own text. */
  end: number;
  /** Inline Markdown as written, with wrapped lines joined. */
  text: string;
  children: Block[];
  level?: number;
  /** A numbered item's number as written: `3`, or `2.1`. */
  number?: string;
  /** What is between a checkbox's brackets. */
  box?: string;
}

/** A block with everything under it, as Markdown. */
export function render(block: Block, indent = ""): string {
  const inner = indentUnder(block, indent);
  return [ownLine(block, indent), ...block.children.map((child) => render(child, inner))].join("\n");
}

/** A block without what is under it. */
export function ownLine({ type, text, number, box }: Block, indent: string): string {
  if (type === "code") return indent + text.replaceAll("\n", `\n${indent}`);
  if (type !== "bullet" && type !== "row") return indent + text;
  const marker = number === undefined ? "-" : number.includes(".") ? number : `${number}.`;
  return `${indent}${marker} ${box === undefined ? "" : `[${box}] `}${text}`;
}

export const indentUnder = ({ type }: Block, indent: string): string =>
  type === "bullet" || type === "row" ? `${indent}  ` : indent;

export function lastLine(block: Block): number {
  const last = block.children.at(-1);
  return last ? lastLine(last) : block.end;
}

/** Every block of a tree, in source order. */
export function flatten(blocks: readonly Block[], into: Block[] = []): Block[] {
  for (const block of blocks) {
    into.push(block);
    flatten(block.children, into);
  }
  return into;
}

/** The opening of a text without its emphasis. It is short, so that no pattern is ever run on a long line. */
export const opening = (text: string): string =>
  text
    .slice(0, 200)
    .normalize("NFKC")
    .replace(/[*`]|~~|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "")
    .trim();
