import { type Fields, fieldsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import { textOf } from "../client.js";
import type { ForgeError } from "../forge-error.js";
import type { Comment } from "../forge.js";
import type { Api } from "./api.js";

const ROLES = [
  [50, "owner"],
  [40, "maintainer"],
  [30, "developer"],
  [20, "reporter"],
  [10, "guest"],
] as const;

/** A note does not say what its author is to the project. This asks, and gives a function that makes comments of the notes. */
export function readAuthors(
  api: Api,
  project: string,
  notes: readonly Fields[],
): Effect.Effect<(note: Fields) => Comment, ForgeError> {
  return Effect.gen(function* () {
    const doing = "find who belongs to the project";
    const authorOf = (note: Fields): Fields => fieldsOf(note["author"]);
    const ids = [...new Set(notes.map((note) => Number(authorOf(note)["id"])))];
    const levels = new Map<unknown, number>();
    for (let from = 0; from < ids.length; from += 50) {
      const some = ids.slice(from, from + 50).map((id) => `user_ids%5B%5D=${id}`);
      const { items } = yield* api.list(doing, `${project}/members/all?${some.join("&")}`);
      for (const member of items) levels.set(member["id"], Number(member["access_level"]));
    }
    const user = yield* api.get(doing, "user");
    return (note) => {
      const { id, username } = authorOf(note);
      const role = ROLES.find(([least]) => (levels.get(id) ?? 0) >= least)?.[1];
      // A project's or a group's access token writes under such a name.
      const isBot = /^(project|group)_\d+_bot/.test(textOf(username));
      return {
        author: textOf(username) || "ghost",
        association: role ?? "no association",
        standing: role && isBot ? "bot" : role || id === user["id"] ? "insider" : "outsider",
        body: textOf(note["body"] ?? note["description"]),
      };
    };
  });
}

/** Whether a note is someone's, and for all to read. An internal one must not find its way into a public branch. */
export const isSaid = ({ system, internal, confidential }: Fields): boolean => !system && !internal && !confidential;
