import { type Fields, fieldsOf, itemsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import { type Client, textOf } from "../client.js";
import { badEnvironment, type ForgeError } from "../forge-error.js";
import { type FailingCheck, type Feedback, MAX_PAGES, type Thread } from "../forge.js";
import type { Api } from "./api.js";
import { commentOf, isShown } from "./comment.js";

const SAID = "author { __typename login } authorAssociation viewerDidAuthor body state";
const PAGE = "pageInfo { hasNextPage endCursor }";
const queryOf = (name: string, fields: string): string =>
  `query ${name}($owner: String!, $name: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $name) { isPrivate pullRequest(number: $number) { ${fields} } }
  }`;

const THREADS = queryOf(
  "BrunchThreads",
  `reviewThreads(first: 100, after: $after) { ${PAGE} nodes {
    isResolved isOutdated path line originalLine comments(first: 100) { nodes { ${SAID} isMinimized } }
  } }`,
);
const REVIEWS = queryOf(
  "BrunchReviews",
  `latestOpinionatedReviews(first: 100, after: $after) { ${PAGE} nodes { ${SAID} } }`,
);
const CHECKS = queryOf(
  "BrunchChecks",
  `commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100, after: $after) { ${PAGE} nodes {
    ... on CheckRun {
      databaseId name conclusion detailsUrl title summary checkSuite { app { slug } workflowRun { event workflow { name } } }
    }
    ... on StatusContext { context state targetUrl description }
  } } } } } }`,
);

/** A check that was cancelled, or that waits for approval, says nothing about the code. */
const FAILED = ["FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE"];

interface Asking {
  readonly client: Client;
  readonly api: Api;
}

/** What is open on a pull request on GitHub. */
export function githubFeedback(asking: Asking, number: number): Effect.Effect<Feedback, ForgeError> {
  const pages = (query: string, path: readonly string[]) =>
    Effect.gen(function* () {
      const doing = `read the reviews and checks of pull request ${number}`;
      const nodes: Fields[] = [];
      let after: string | undefined;
      for (let page = 1; ; page++) {
        const { isPrivate, pullRequest } = yield* asking.api.query(doing, query, { number, after });
        if (!pullRequest)
          return yield* badEnvironment("forge-failed", `gh could not ${doing}: its answer has none.`, "Try again.");
        const list = at(pullRequest, path);
        nodes.push(...itemsOf(list["nodes"]).map(fieldsOf));
        const { hasNextPage, endCursor } = fieldsOf(list["pageInfo"]);
        if (!hasNextPage || page === MAX_PAGES)
          return { nodes, isPrivate: isPrivate === true, isPartial: hasNextPage === true };
        after = textOf(endCursor);
      }
    });
  const lists = [
    pages(THREADS, ["reviewThreads"]),
    pages(REVIEWS, ["latestOpinionatedReviews"]),
    pages(CHECKS, ["commits", "nodes", "commit", "statusCheckRollup", "contexts"]),
  ] as const;
  return Effect.map(Effect.all(lists, { concurrency: 3 }), ([threads, reviews, checks]) => ({
    threads: threads.nodes.filter(({ isResolved }) => !isResolved).map((node) => threadOf(node, threads.isPrivate)),
    reviews: reviews.nodes
      .filter(({ state }) => state === "CHANGES_REQUESTED")
      .map((node) => commentOf(node, reviews.isPrivate)),
    checks: latestOfEach(checks.nodes)
      .filter(({ conclusion, state }) => FAILED.includes(textOf(conclusion ?? state)))
      .map((node) => checkOf(node, asking)),
    isPartial: threads.isPartial || reviews.isPartial || checks.isPartial,
  }));
}

/** The object at a path. A list on the way stands for its first item. */
const at = (value: unknown, path: readonly string[]): Fields =>
  path.reduce((found, key) => fieldsOf([found[key]].flat()[0]), fieldsOf(value));

function threadOf({ path, line, originalLine, isOutdated, comments }: Fields, isPrivate: boolean): Thread {
  return {
    file: textOf(path) || undefined,
    line: Number(line ?? originalLine) || undefined,
    isOutdated: isOutdated === true,
    comments: itemsOf(fieldsOf(comments)["nodes"])
      .filter(isShown)
      .map((node) => commentOf(node, isPrivate)),
  };
}

const nameOf = (check: Fields): string =>
  [at(check, ["checkSuite", "workflowRun", "workflow"])["name"], check["name"], check["context"]]
    .map(textOf)
    .filter(Boolean)
    .join(" / ");

/** A workflow that ran twice on one commit is listed twice, and only its later run counts. */
function latestOfEach(checks: readonly Fields[]): Fields[] {
  const inOrder = checks.toSorted((a, b) => Number(a["databaseId"] ?? 0) - Number(b["databaseId"] ?? 0));
  const keyOf = (check: Fields): string =>
    `${nameOf(check)} ${textOf(at(check, ["checkSuite", "workflowRun"])["event"])}`;
  return [...new Map(inOrder.map((check) => [keyOf(check), check])).values()];
}

function checkOf(check: Fields, { client, api }: Asking): FailingCheck {
  const { databaseId, detailsUrl, targetUrl, title, summary, description } = check;
  const logs = api.rest(`actions/jobs/${Number(databaseId)}/logs`);
  // Newer releases print a coloured log only with this flag, and older ones do not have it.
  const log = Effect.catchIf(
    client.text("fetch its log", [...logs, "--allow-escape-sequences"]),
    ({ message }) => message.includes("unknown flag"),
    () => client.text("fetch its log", logs),
  );
  return {
    name: nameOf(check),
    url: textOf(detailsUrl ?? targetUrl),
    summary: [title, summary, description].map(textOf).filter(Boolean).join("\n"),
    log: at(check, ["checkSuite", "app"])["slug"] === "github-actions" ? Effect.map(log, upToLastError) : undefined,
  };
}

/** A job's log ends with its cleaning up, which would push the failure out of the tail. Each line starts with the time. */
function upToLastError(log: string): string {
  const lines = log.split("\n").map((line) => line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /, ""));
  const last = lines.findLastIndex((line) => line.startsWith("##[error]"));
  return (last < 0 ? lines : lines.slice(0, last + 1)).join("\n");
}
