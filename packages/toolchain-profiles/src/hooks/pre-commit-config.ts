import type { Listing } from "../listing.js";
import { type JsonObject, listOf, objectOf, parseYaml, textOf, textsOf } from "../parsed-data.js";
import { quoted } from "../shell.js";
import type { Hook, Stage } from "./hook.js";
import { PRE_COMMIT_CONFIG } from "./hook-files.js";

/** The languages for which pre-commit installs nothing. */
const NEEDS_NO_INSTALL = /^(system|script|unsupported(_script)?|pygrep|fail)$/;

/** A hook that is fetched may name its own stage, which the config then does not show. */
const NAMED_FOR_MESSAGES = /commit-?(msg|message|lint)|commitizen|conventional|gitlint|^committed$/;

/**
 * What `.pre-commit-config.yaml` runs at a stage. pre-commit fetches every hook before it runs any, and a check has no
 * network, so those that need no fetching are run apart from the rest.
 */
export function preCommitHooks(listing: Listing, stage: Stage): Hook[] {
  const config = objectOf(parseYaml(listing.texts.get(PRE_COMMIT_CONFIG) ?? ""));
  const isAtStage = (hook: JsonObject): boolean => {
    if (hook.stages === undefined && NAMED_FOR_MESSAGES.test(textOf(hook.id))) return stage === "commit-msg";
    const stages = textsOf(hook.stages ?? config.default_stages ?? "pre-commit");
    return stages.includes(stage) || (stage === "pre-commit" && stages.includes("commit"));
  };
  const part = (name: string, isLocal: boolean): Hook[] => {
    const repos = listOf(config.repos)
      .map(objectOf)
      .flatMap((repo) => {
        const hooks = listOf(repo.hooks)
          .map(objectOf)
          .filter(isAtStage)
          .filter((hook) => isLocal === (repo.repo === "local" && NEEDS_NO_INSTALL.test(textOf(hook.language))));
        return hooks.length > 0 ? [{ ...repo, hooks }] : [];
      });
    if (repos.length === 0) return [];
    const forMessage = stage === "commit-msg" ? ' --hook-stage commit-msg --commit-msg-filename "$1"' : "";
    const script = [
      `printf %s ${quoted(JSON.stringify({ ...config, repos }))} > .git/pre-commit-config.yaml`,
      `pre-commit run --config .git/pre-commit-config.yaml${forMessage}`,
    ].join("\n");
    return [{ name: `${stage} (${name})`, script, source: PRE_COMMIT_CONFIG, typed: "pre-commit run" }];
  };
  return [...part("pre-commit's local hooks", true), ...part("pre-commit's fetched hooks", false)];
}
