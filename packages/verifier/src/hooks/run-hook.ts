import type { Hook } from "@brunchkit/toolchain-profiles/internal";
import type { GateRun } from "@brunchkit/verdict/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { ProjectWorktree } from "../worktrees/project-worktree.js";

/** How a hook ended. */
export interface HookRun extends GateRun {
  /** It had to be stopped, or could not be started. */
  readonly broke: boolean;
  /** It seems to lack a program or the network. */
  readonly lacksSomething: boolean;
}

/** No hook waits for an answer or has `npx` fetch a program, and lefthook leaves out its banner. */
const HOOK_ENV = {
  npm_config_yes: "false",
  COREPACK_ENABLE_DOWNLOAD_PROMPT: "0",
  GIT_TERMINAL_PROMPT: "0",
  LEFTHOOK_OUTPUT: "failure,execution_out",
};

const LACKS_SOMETHING = new RegExp(
  [
    String.raw`command not found|: not found$|Executable .* not found|spawn \S+ ENOENT|\(ENOENT\)|\[ENOENT\]`,
    "npx canceled due to missing packages|could not determine executable to run|Cannot connect to the Docker daemon",
    "EAI_AGAIN|ENOTFOUND|ENETUNREACH|Could not resolve (host|proxy)|Temporary failure in name resolution",
    "Network is unreachable|unable to access 'http|npm (error|ERR!) code ECONNREFUSED",
  ].join("|"),
  "m",
);

/** The line of a hook's output that says what it lacks, or else its last. */
export function whatIsLacking(output: string): string {
  const lines = output.split("\n");
  return (lines.find((line) => LACKS_SOMETHING.test(line)) ?? lines.at(-1) ?? "").trim();
}

/** Runs a hook as a gate is run: confined, with the project's programs on its PATH. */
export function runHook(
  worktree: ProjectWorktree,
  { script, source }: Hook,
  { args = [], timeoutMs }: { args?: readonly string[]; timeoutMs: number },
): Effect.Effect<HookRun, never, FileSystem> {
  const argv = ["sh", "-ec", script, source, ...args];
  return Effect.match(worktree.run({ argv, cwd: "", env: HOOK_ENV, timeoutMs }, "gate"), {
    onSuccess: ({ exitCode, output }) => ({
      passed: exitCode === 0,
      output,
      broke: false,
      lacksSomething: exitCode === 126 || exitCode === 127 || (exitCode !== 0 && LACKS_SOMETHING.test(output)),
    }),
    onFailure: ({ hung, message }) => ({
      passed: false,
      output: hung ? `It did not end within ${Math.round(timeoutMs / 1000)} seconds, and had to be stopped.` : message,
      broke: true,
      lacksSomething: false,
    }),
  });
}
