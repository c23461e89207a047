import type { Draft } from "../draft.js";
import type { SourceFile } from "../files/source-file.js";
import { type Block, opening } from "../markdown/block.js";
import { outlineOf } from "../markdown/outline.js";
import { skip } from "./entries.js";
import { readBlocks } from "./read-blocks.js";
import { roleOfTitle } from "./roles.js";
import { scopeOf } from "./scope.js";
import { leadingId, numberedTitle } from "./source-ids.js";

/** A document's title, and its blocks without it. */
export interface Document {
  readonly file: SourceFile;
  readonly title?: Block;
  readonly blocks: readonly Block[];
}

const KIND_OF_DOCUMENT =
  /^(?:feature spec(?:ification)?|product requirements? doc(?:ument)?(?: \(PRD\))?|requirements(?: document)?|PRD|change(?: proposal)?|proposal|spec(?:ification)?|(?:機能)?仕様書?) ?[:：–—-] */i;

/** Parses a file. Its title gives no role to what is under it: "Product Requirements" is not a list of them. */
export function documentOf(file: SourceFile, draft: Draft): Document {
  const blocks = outlineOf(file, draft.findings);
  const headings = blocks.filter(({ type }) => type === "heading");
  const [title] = headings;
  if (title?.level !== 1 || isSection(title, headings.length > 1)) return { file, blocks };
  return { file, title, blocks: blocks.flatMap((block) => (block === title ? title.children : [block])) };
}

function isSection({ text }: Block, hasSiblings: boolean): boolean {
  if (/^Requirement ?:/i.test(text) || /^(?:ADDED|MODIFIED|REMOVED|RENAMED) Requirements/.test(text)) return true;
  if (!hasSiblings) return false;
  if (leadingId(text) || numberedTitle(text)?.family) return true;
  return roleOfTitle(text) !== undefined && !/document|product requirements|prd|:/i.test(text);
}

/** Takes a document's title as the spec's, unless the spec has one. */
export function takeTitle({ file, title }: Document, draft: Draft): void {
  if (!title) return;
  if (draft.title === undefined) draft.title = title.text.replace(/\*\*/g, "").replace(KIND_OF_DOCUMENT, "").trim();
  else if (draft.title === "" || !opening(title.text).includes(draft.title)) {
    skip({ draft, file: file.path }, { ...title, children: [] }, "the title of a supporting file");
  }
}

/** Reads a proposal or a design for its goals, decisions, constraints and context. */
export function readBackground(file: SourceFile, draft: Draft): void {
  const document = documentOf(file, draft);
  takeTitle(document, draft);
  readBlocks(document.blocks, scopeOf(draft, file.path, true));
}
