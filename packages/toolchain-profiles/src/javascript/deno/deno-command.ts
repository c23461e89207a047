import { baseName } from "../../repo-path.js";
import { anyOf, type Grammar, readArguments } from "../scripts/arguments.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";

/** How a project starts `deno test`, less whatever would narrow, repeat or reformat the run. */
export type DenoCommand = Omit<RunnerCommand, "program">;

/** Finds `deno test`. With `--no-run` it only checks types. */
export const findDenoTest: FindRunner = (words) =>
  words.findIndex(
    (word, index) =>
      baseName(word) === "deno" &&
      words.slice(index + 1).find((each) => !each.startsWith("-")) === "test" &&
      !words.includes("--no-run"),
  );

/** Takes apart a command that starts with the runner. */
export function readDenoCommand({ words, env, cwd }: ScriptCommand): DenoCommand {
  const { flags, paths, rest } = readArguments(words.slice(1), GRAMMAR);
  return { flags, paths: paths.slice(1), rest, env, cwd };
}

const GRAMMAR: Grammar = {
  short: { "-c": "--config", "-L": "--log-level", "-q": "--quiet", "-r": "--reload", "-u": "--update-snapshots" },
  valued: anyOf(
    "cert|conditions|config|ext|filter|importMap|junitPath|location|logLevel|minDepAge|nodeModulesLinker|preload",
    "related|reporter|require|shard",
  ),
  dropped: anyOf(
    "changed|clean|clearScreen|coverage.*|doc|failFast|filter|hideStacktraces|inspect.*|junitPath|logLevel",
    "permitNoFiles|quiet|related|reload|repeats|reporter|shard|shuffle|updateSnapshots|watch.*",
  ),
};
