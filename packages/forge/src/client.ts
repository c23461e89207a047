import type { Repository } from "@brunchkit/git-workspace";
import { type CommandResult, runCommand } from "@brunchkit/sandbox";
import { findProgram } from "@brunchkit/sandbox/internal";
import { redact, secretsOf } from "@brunchkit/sandbox/internal/secrets";
import * as Effect from "effect/Effect";
import { badEnvironment, badInput, type ForgeError } from "./forge-error.js";
import { withoutCredentials } from "./remotes/address.js";
import { plainText } from "./text/plain-text.js";

/** A forge's own program. `doing` ends the sentence "gh could not …". */
export interface Client {
  readonly text: (doing: string, args: readonly string[], stdin?: string) => Effect.Effect<string, ForgeError>;
  readonly json: (doing: string, args: readonly string[], stdin?: string) => Effect.Effect<unknown, ForgeError>;
}

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 16 << 20;
const HOMES = { gh: "https://cli.github.com", glab: "https://gitlab.com/gitlab-org/cli" };

/** No question, pager, colour, trace or look for a newer release, whatever the user's shell has set. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_PAGER: "cat",
  GLAB_NO_PROMPT: "1",
  GLAB_CHECK_UPDATE: "false",
  GLAB_PAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  // `gh` runs `git status`, which would write the index.
  GIT_OPTIONAL_LOCKS: "0",
  NO_COLOR: "1",
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  GLAB_DEBUG_HTTP: undefined,
  DEBUG: undefined,
};

/** Runs `gh` or `glab` in the checkout, as the user who is signed in to it. */
export function openClient(program: keyof typeof HOMES, repository: Repository, host: string | undefined): Client {
  const where = { cwd: repository.root, env: { ...repository.program.env, ...UNATTENDED } };
  const missing = badEnvironment(
    "forge-missing",
    `Brunch reaches ${program === "gh" ? "GitHub" : "GitLab"} through ${program}, which is not on the PATH.`,
    `Install it from ${HOMES[program]}, and run: ${program} auth login`,
  );
  const signIn = `${program} auth login${host === undefined ? "" : ` --hostname ${host}`}`;

  function failure(doing: string, result: CommandResult): ForgeError {
    const cause = result.timedOut ? "it did not answer in two minutes" : complaintOf(result, repository);
    const message = `${program} could not ${doing}: ${cause}`;
    if (/known GitHub host|no git remotes/i.test(cause))
      return badInput("no-forge", `No remote of this repository is on a forge that ${program} knows.`, OTHER_HOSTS);
    if (/auth login|HTTP 401|401 Unauthorized|GH_TOKEN/.test(cause))
      return badEnvironment(
        "forge-signed-out",
        `${program} is not signed in, so it could not ${doing}.`,
        `Run: ${signIn}`,
      );
    if (/Could not resolve to|HTTP 404/.test(cause))
      return badInput(
        "forge-not-found",
        message,
        `Check the name, and that your account may see it: ${program} auth status`,
      );
    return badEnvironment("forge-failed", message, `See \`${program} auth status\`, and try again.`);
  }

  const text: Client["text"] = (doing, args, stdin = "") =>
    Effect.gen(function* () {
      if (findProgram(program, where) === undefined) return yield* missing;
      const command = {
        ...where,
        argv: [program, ...args],
        stdin,
        timeoutMs: TIMEOUT_MS,
        maxOutputBytes: MAX_OUTPUT_BYTES,
      };
      const result = yield* Effect.mapError(runCommand(command), ({ message }) =>
        badEnvironment("forge-failed", message, missing.hint),
      );
      return result.exitCode === 0 ? result.stdout : yield* failure(doing, result);
    });

  return {
    text,
    json: (doing, args, stdin) =>
      Effect.tryMap(text(doing, args, stdin), {
        try: (answer): unknown => JSON.parse(answer),
        catch: () =>
          badEnvironment(
            "forge-failed",
            `${program} could not ${doing}: its answer is not JSON, or is over 16 MiB.`,
            `See that ${program} is the real one, and up to date.`,
          ),
      }),
  };
}

const OTHER_HOSTS =
  "Add one with `git remote add`. For GitHub Enterprise, run `gh auth login --hostname HOST`; for your own GitLab, set GITLAB_HOST.";

/** What a program that failed had to say, fit to be shown. */
export function complaintOf({ stderr, stdout, exitCode }: CommandResult, { program }: Repository): string {
  const secrets = secretsOf(program.env).map(({ value }) => value);
  const said = withoutCredentials(redact(plainText(stderr.trim() || stdout), secrets));
  const [complaint = ""] = said.split(/^Usage: +gh /m);
  return complaint.trim().slice(-1500) || `exit ${exitCode}`;
}

/** A field of an answer that should be text. */
export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
