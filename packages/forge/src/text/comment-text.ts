import { plural, someOf } from "@brunchkit/documents/internal/wording";
import type { Comment } from "../forge.js";
import { cutTo, plainLine, quoted } from "./plain-text.js";
import { visibleMarkdown } from "./visible-markdown.js";

/** GitHub's own limit. GitLab takes a million characters, which is not worth parsing. */
const MAX_PARSED = 65_536;

/** A comment under its author's name, or nothing if nothing of it is visible. */
export function commentText({ author, association, body }: Comment, verb: string, most = 4000): string {
  const shown = visibleMarkdown(body.slice(0, MAX_PARSED));
  return shown && `@${plainLine(author)} (${plainLine(association)}) ${verb}:\n${quoted(cutTo(shown, most))}`;
}

/** Says whose comments were not passed on, if any were not. */
export const leftOutText = (comments: readonly Comment[]): string =>
  comments.length === 0
    ? ""
    : `Left out: ${plural(comments.length, "comment")} from outside the project, by ${someOf([...new Set(comments.map(({ author }) => `@${plainLine(author)}`))])}.`;
