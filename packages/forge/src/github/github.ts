import { type Fields, fieldsOf, itemsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import { type Client, textOf } from "../client.js";
import { badEnvironment } from "../forge-error.js";
import type { Forge } from "../forge.js";
import { type Address, ownerOf } from "../remotes/address.js";
import { openApi } from "./api.js";
import { commentOf, isShown } from "./comment.js";
import { githubFeedback } from "./feedback.js";

/** What `gh issue view` does not tell. */
const REPORTER = `query BrunchReporter($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { isPrivate issue(number: $number) { authorAssociation } }
}`;

/** A repository on GitHub, through `gh`. Values are joined to their flags, so that none can pass for a flag. */
export function github(client: Client, address: Address | undefined): Forge {
  const repo = address ? [`--repo=${address.host}/${address.path}`] : [];
  const api = openApi(client, address);
  return {
    issue: (number) =>
      Effect.gen(function* () {
        const doing = `read issue ${number}`;
        const view = ["issue", "view", String(number), ...repo, "--json", "title,body,url,state,author,comments"];
        const issue = fieldsOf(yield* client.json(doing, view));
        // Without it, the text says that the association is unknown, and the repository is taken to be public.
        const more = yield* Effect.orElseSucceed(api.query(doing, REPORTER, { number }), (): Fields => ({}));
        const isPrivate = more["isPrivate"] === true;
        return {
          title: textOf(issue["title"]),
          url: textOf(issue["url"]),
          isOpen: issue["state"] !== "CLOSED",
          opening: commentOf({ ...issue, ...fieldsOf(more["issue"]) }, isPrivate),
          comments: itemsOf(issue["comments"])
            .filter(isShown)
            .map((each) => commentOf(each, isPrivate)),
        };
      }),

    find: ({ branch, fork }) =>
      Effect.gen(function* () {
        const wanted = "number,url,body,baseRefName,headRefOid,isCrossRepository,headRepositoryOwner";
        const list = ["pr", "list", ...repo, `--head=${branch}`, "--state=open", "--limit=100", "--json", wanted];
        // Anyone's fork can have a branch of the same name.
        const isOurs = ({ isCrossRepository, headRepositoryOwner }: Fields): boolean =>
          fork
            ? textOf(fieldsOf(headRepositoryOwner)["login"]).toLowerCase() === ownerOf(fork).toLowerCase()
            : isCrossRepository !== true;
        const found = itemsOf(yield* client.json("list the pull requests", list))
          .map(fieldsOf)
          .find(isOurs);
        if (!found) return undefined;
        const { number, url, baseRefName, headRefOid, body } = found;
        return {
          number: Number(number),
          url: textOf(url),
          base: textOf(baseRefName),
          body: textOf(body),
          commit: textOf(headRefOid),
        };
      }),

    open: ({ head: { branch, fork }, base, title, body }) =>
      Effect.gen(function* () {
        const head = fork ? `${ownerOf(fork)}:${branch}` : branch;
        const create = ["pr", "create", "--draft", ...repo, "--head", head, "--base", base, `--title=${title}`];
        const said = yield* client.text("open the pull request", [...create, "--body-file", "-"], body);
        const url = said.match(/^https?:\/\/\S+$/gm)?.at(-1);
        const hint = "Run `brunch pr` again, which finds it if it is there.";
        return url ?? (yield* badEnvironment("forge-failed", "gh did not say where the pull request is.", hint));
      }),

    // `gh pr edit` also asks for projects and teams, which needs wider scopes than to change a description does.
    update: ({ number }, change) =>
      Effect.asVoid(
        client.text(
          "update the pull request",
          [...api.rest(`pulls/${number}`), "--method", "PATCH", "--input", "-"],
          JSON.stringify(change),
        ),
      ),

    feedback: ({ number }) => githubFeedback({ client, api }, number),
  };
}
