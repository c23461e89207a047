import { InvalidArgumentError } from "commander";
import { type BrunchCommand, type Lazy, nonEmpty } from "./options.js";

/** The command that judges a branch, whoever wrote it. */
export function addVerifyCommand(program: BrunchCommand, lazy: Lazy): void {
  program
    .command("verify")
    .description("judge a branch's tests and checks, with no agent")
    .argument("[ref]", "a branch, a tag or a commit (default: HEAD)", nonEmpty)
    .option("--base <ref>", "what it is to be merged into (default: the default branch)", nonEmpty)
    .option("--min-killed <percent>", "the share of mutants that tests must kill (default: 60)", percent)
    .option(
      "--allow <path>",
      "a file or folder in which a test or a check is weakened on purpose; may be repeated",
      (path: string, earlier: string[] | undefined) => [...(earlier ?? []), nonEmpty(path)],
    )
    .sharedOptions("confine")
    .option("-y, --yes", "trust the base's brunch.yaml without being asked")
    .examples("brunch verify", "brunch verify fix-dates --base release --min-killed 80", "brunch verify --base HEAD~1")
    .action(lazy(async () => (await import("../commands/verify.js")).verify));
}

function percent(text: string): number {
  const share = Number(/^(\d{1,3}(\.\d+)?)%?$/.exec(text)?.[1]);
  if (share <= 100) return share;
  throw new InvalidArgumentError("Give a percentage from 0 to 100.");
}
