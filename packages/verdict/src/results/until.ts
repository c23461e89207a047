/** How an `until` command ended. */
export interface UntilRun {
  readonly argv: readonly string[];
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** What an `until` command found. One that is `broken` has shown nothing. */
export type UntilVerdict = "nothing-left" | "left" | "broken";

/** Nothing is left if the command prints nothing and ends well. For a search, to end well is to exit with 1. */
export function judgeUntil({ argv, exitCode, stdout, stderr }: UntilRun): UntilVerdict {
  if (stdout.trim() !== "") return "left";
  // A pipeline hides the exit code of a command that fails within it, but not its complaint.
  if (stderr.trim() !== "") return "broken";
  if (exitCode !== 0 && exitCode !== 1) return "broken";
  return exitCode === (endsInSearch(argv) ? 1 : 0) ? "nothing-left" : "left";
}

const SHELL = /^(?:\S*\/)?(?:sh|bash|dash|zsh)$/;
const SEARCH = /^(?:\S*\/)?(?:git(?: -[cC] \S+| --\S+)* grep|[ef]?grep|rg|ag|ack|ugrep)(?: |$)/;
const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./g;

/** Whether a command's exit code is a search's: 0 for a match, and 1 for none. */
function endsInSearch(argv: readonly string[]): boolean {
  const [program = "", flags = "", script = ""] = argv;
  if (!SHELL.test(program) || !/^-\w*c$/.test(flags)) return SEARCH.test(argv.join(" "));
  const pipelines = script.replace(QUOTED, "_").split(/&&|\|\||[;\n]/);
  const last = pipelines.map((each) => each.trim()).findLast((each) => each !== "") ?? "";
  return !last.startsWith("!") && SEARCH.test(last.slice(last.lastIndexOf("|") + 1).trim());
}
