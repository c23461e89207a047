import path from "node:path";
import { forgeStandIn, TOKEN } from "../../../tools/testing/forge-stand-in.js";
import type { user } from "./user.js";

/** The one host to which `gh` speaks plain HTTP. */
const REPO = "http://github.localhost/acme/app";

type Pull = { headRefName: string; body: string; url: string };
type Query = { query: string; variables: { input: Pull; headBranch?: string; headRefName?: string } };

const page = (nodes: unknown[]) => ({ nodes, totalCount: nodes.length, pageInfo: { hasNextPage: false } });

export const said = (login: string, authorAssociation: string, body: string) => ({
  author: { login },
  authorAssociation,
  body,
});

/** Makes the user's `origin` a repository on a stand-in for GitHub. Its git side is a folder. */
export async function onGitHub(me: ReturnType<typeof user>) {
  const remote = path.join(me.outside, "remote.git");
  me.git("clone", "--quiet", "--bare", ".", remote);
  me.git("remote", "add", "origin", `${REPO}.git`);
  me.git("config", `url.${remote}.insteadOf`, `${REPO}.git`);
  const forge = {
    git: (...args: string[]) => me.git("--git-dir", remote, ...args),
    issue: {},
    pulls: [] as Pull[],
    threads: [] as unknown[],
    reviews: [] as unknown[],
    checks: [] as unknown[],
    log: "",
  };

  function graphql({ query, variables }: Query) {
    if (query.includes("createPullRequest")) {
      const pull = { ...variables.input, id: "PR", number: forge.pulls.length + 1, state: "OPEN" };
      forge.pulls.push(Object.assign(pull, { url: `${REPO}/pull/${pull.number}` }));
      return { createPullRequest: { pullRequest: { id: pull.id, url: pull.url } } };
    }
    if (query.includes("RepositoryInfo"))
      return { repository: { id: "R", name: "app", owner: { login: "acme" }, defaultBranchRef: { name: "main" } } };
    if (query.includes("pullRequests(")) {
      const pulls = forge.pulls.filter(
        ({ headRefName }) => headRefName === (variables.headBranch ?? variables.headRefName),
      );
      const nodes = pulls.map((pull) => ({ ...pull, headRefOid: forge.git("rev-parse", pull.headRefName) }));
      return { repository: { pullRequests: page(nodes) } };
    }
    if (/issue(OrPullRequest)?\(/.test(query)) {
      const issue = { __typename: "Issue", number: 7, url: `${REPO}/issues/7`, state: "OPEN", ...forge.issue };
      return { repository: { hasIssuesEnabled: true, isPrivate: false, issue } };
    }
    if (!query.includes("pullRequest(")) return undefined;
    const pullRequest = {
      reviewThreads: page(forge.threads),
      latestOpinionatedReviews: page(forge.reviews),
      commits: page([{ commit: { statusCheckRollup: { contexts: page(forge.checks) } } }]),
    };
    return { repository: { isPrivate: false, pullRequest } };
  }

  const env = await forgeStandIn(({ method, url: { pathname }, body }) => {
    const data = pathname === "/graphql" ? graphql(body as Query) : undefined;
    if (data) return { data };
    if (method === "PATCH" && pathname === "/repos/acme/app/pulls/1") return Object.assign(forge.pulls[0]!, body);
    return pathname === "/repos/acme/app/actions/jobs/5/logs" ? forge.log : undefined;
  });
  Object.assign(me.env, env, { GH_HOST: "github.localhost", GH_TOKEN: TOKEN });
  return forge;
}
