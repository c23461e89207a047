import { baseName } from "../../repo-path.js";
import { anyOf } from "../scripts/arguments.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import type { FindRunner, ScriptCommand } from "../scripts/script-command.js";

/** Finds `vitest`, by name or by the path of its entry point. */
export const findVitest: FindRunner = (words) =>
  words.findIndex((word, index) => /^vitest(\.mjs|@.+)?$/.test(baseName(word)) && words[index + 1] !== "bench");

/** Takes apart a command that starts with the runner. Its paths are Vitest's filters. */
export function readVitestCommand({ words, env, cwd }: ScriptCommand): RunnerCommand {
  const flags: string[] = [];
  const filters: string[] = [];
  for (let index = 1; index < words.length; index++) {
    const word = words[index] ?? "";
    if (!word.startsWith("-")) {
      if (filters.length > 0 || !/^(run|watch|dev|related)$/.test(word)) filters.push(word);
      continue;
    }
    const [spelled = "", ...value] = word.split("=");
    const flag = SHORT.get(spelled) ?? spelled;
    const name = flag.replace(/^--(no-)?/, "").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    const next = words[index + 1] ?? "-";
    const isSwitch = SWITCH.test(name) || flag.startsWith("--no-");
    const takesNext = value.length === 0 && !next.startsWith("-") && (!isSwitch || /^(true|false)$/.test(next));
    if (takesNext) value.push(words[++index] ?? "");
    if (!DROPPED.test(name)) flags.push([flag, ...value].join("="));
  }
  return { program: "vitest", flags, paths: filters, rest: [], env, cwd };
}

const SHORT = new Map([
  ["-c", "--config"],
  ["-r", "--root"],
  ["-t", "--testNamePattern"],
  ["-u", "--update"],
  ["-w", "--watch"],
]);

/** Flags that take no value, so that the word after one is a filter. Any other flag takes the next word. */
const SWITCH = anyOf(
  "run|watch|update|ui|open|silent|globals|dom|isolate|threads|color|cache|clearScreen|standalone|typecheck",
  "coverage|passWithNoTests|allowOnly|logHeapUsage|fileParallelism|hideSkippedTests|expandSnapshotDiff",
  "dangerouslyIgnoreUnhandledErrors|disableConsoleIntercept|printConsoleTrace|includeTaskLocation|detectAsyncLeaks",
  ".*\\.(enabled|all|clean|only|headless|shuffle|concurrent|isolate|singleThread|singleFork)",
);

const DROPPED = new RegExp(
  `^(${[
    "|run|watch|ui|open|api|standalone|inspect|inspectBrk|reporters?|outputFile|mergeReports|coverage|bail",
    "testNamePattern|tagsFilter|changed|shard|update|allowOnly|passWithNoTests|dangerouslyIgnoreUnhandledErrors",
  ].join("|")})(\\.|$)`,
);
