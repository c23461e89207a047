import { paragraphs, plural } from "@brunchkit/documents/internal/wording";
import type { Comment, Issue } from "../forge.js";
import { commentText, leftOutText } from "./comment-text.js";
import { plainLine, thoseThatFit } from "./plain-text.js";

const MAX_BODY = 12_000;
const MAX_COMMENTS = 12_000;

/** An issue as a request. The user chose the reporter's words and can trust the project's; anyone else may have come by since. */
export function issueText({ title, url, isOpen, opening, comments }: Issue): string {
  // Every deleted account is "ghost".
  const counts = ({ standing, author }: Comment): boolean =>
    standing !== "outsider" || (author === opening.author && author !== "ghost");
  const said = comments.filter(counts).map((comment) => commentText(comment, "commented"));
  // A discussion ends with what was decided, so the latest are kept.
  const kept = thoseThatFit(said.toReversed(), MAX_COMMENTS).toReversed();
  return paragraphs(
    plainLine(title),
    `This is the ${isOpen ? "" : "closed "}issue ${plainLine(url)}`,
    commentText(opening, "reported", MAX_BODY),
    ...kept,
    kept.length < said.length ? `Left out for length: ${plural(said.length - kept.length, "comment")}.` : "",
    leftOutText(comments.filter((comment) => !counts(comment))),
  );
}
