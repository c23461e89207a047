import { fieldsOf } from "@brunchkit/documents/internal";
import { textOf } from "../client.js";
import type { Comment } from "../forge.js";

/** GitHub's other associations, such as CONTRIBUTOR, can be had by anyone. */
const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];

/** A comment, a review or an issue as GitHub gives it. Only those who were let in can write in a private repository. */
export function commentOf(node: unknown, isPrivate: boolean): Comment {
  const { author, authorAssociation, viewerDidAuthor, body } = fieldsOf(node);
  const { login, __typename: type } = fieldsOf(author);
  const association = textOf(authorAssociation);
  const said = { author: textOf(login) || "ghost", body: textOf(body) };
  if (type === "Bot") return { ...said, association: "bot", standing: "bot" };
  const isInsider = isPrivate || viewerDidAuthor === true || INSIDERS.includes(association);
  return {
    ...said,
    association:
      association === "NONE"
        ? "no association"
        : association.toLowerCase().replaceAll("_", " ") || "association unknown",
    standing: isInsider ? "insider" : "outsider",
  };
}

/** Whether the comment is on the page: no moderator has hidden it, and it is no part of a review that is yet to be sent. */
export function isShown(node: unknown): boolean {
  const { isMinimized, state } = fieldsOf(node);
  return isMinimized !== true && state !== "PENDING";
}
