import * as Effect from "effect/Effect";
import { type Client, textOf } from "../client.js";
import type { Forge } from "../forge.js";
import type { Address } from "../remotes/address.js";
import { openApi, projectAt } from "./api.js";
import { gitlabFeedback } from "./feedback.js";
import { isSaid, readAuthors } from "./notes.js";

const MAX_TITLE = 255;

/** A project on GitLab, through `glab`. */
export function gitlab(client: Client, address: Address): Forge {
  const api = openApi(client, address.host);
  const project = projectAt(address);
  const idOf = (of: Address) => Effect.map(api.get(`find ${of.path}`, projectAt(of)), ({ id }) => id);
  return {
    issue: (number) =>
      Effect.gen(function* () {
        const doing = `read issue ${number}`;
        const issue = yield* api.get(doing, `${project}/issues/${number}`);
        const { items } = yield* api.list(doing, `${project}/issues/${number}/notes?sort=asc`);
        const notes = items.filter(isSaid);
        const commentOf = yield* readAuthors(api, project, [issue, ...notes]);
        return {
          title: textOf(issue["title"]),
          url: textOf(issue["web_url"]),
          isOpen: issue["state"] !== "closed",
          opening: commentOf(issue),
          comments: notes.map(commentOf),
        };
      }),

    find: ({ branch, fork }) =>
      Effect.gen(function* () {
        const path = `${project}/merge_requests?state=opened&source_branch=${encodeURIComponent(branch)}`;
        const { items } = yield* api.list("list the merge requests", path);
        // Anyone's fork can have a branch of the same name.
        const source = yield* idOf(fork ?? address);
        const found = items.find((each) => each["source_project_id"] === source);
        if (!found) return undefined;
        const { iid, web_url: url, target_branch: base, description, sha } = found;
        return {
          number: Number(iid),
          url: textOf(url),
          base: textOf(base),
          body: textOf(description),
          commit: textOf(sha),
        };
      }),

    open: ({ head: { branch, fork }, base, title, body }) =>
      Effect.gen(function* () {
        const opened = yield* api.send("open the merge request", {
          method: "POST",
          path: `${projectAt(fork ?? address)}/merge_requests`,
          body: {
            source_branch: branch,
            target_branch: base,
            target_project_id: yield* idOf(address),
            title: Array.from(`Draft: ${title}`).slice(0, MAX_TITLE).join(""),
            description: body,
          },
        });
        return textOf(opened["web_url"]);
      }),

    update: ({ number }, { body, base }) =>
      Effect.asVoid(
        api.send("update the merge request", {
          method: "PUT",
          path: `${project}/merge_requests/${number}`,
          body: { description: body, target_branch: base },
        }),
      ),

    feedback: ({ number }) => gitlabFeedback(api, project, number),
  };
}
