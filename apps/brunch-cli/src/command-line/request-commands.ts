import { BRANCHING, type BrunchCommand, type Lazy, nonEmpty, RUN, RUNNING } from "./options.js";

const LAND = "merge the result into the branch that is checked out";

/** The commands that need no spec: they take a few words, and end in a pull request. */
export function addRequestCommands(program: BrunchCommand, lazy: Lazy): void {
  program
    .command("do")
    .description("fix a bug or make a small change, test first, on a new branch")
    .argument("<words...>", "what to do; - to read that from stdin; or an issue's number or address")
    .option("--land", LAND)
    .sharedOptions(...BRANCHING, ...RUNNING, "profile")
    .examples(
      'brunch do "Dates before 1970 are shown a day late"',
      "brunch do 412 --pr --branch fix/late-dates",
      "npm test 2>&1 | brunch do - --yes",
    )
    .action(lazy(async () => (await import("../commands/requests.js")).doRequest));

  program
    .command("revise")
    .description("add to a completed run's branch, under the same checks")
    .argument("[words...]", "what to change, or - to read that from stdin")
    .option("--run <run>", RUN, nonEmpty)
    .option("--from-pr", "take the open review comments and failing checks of its pull request")
    .option("--onto <ref>", "merge a branch that has moved; an agent settles any conflicts", nonEmpty)
    .option("--land", LAND)
    .sharedOptions("pr")
    .option("--branch <name>", "with --pr or --from-pr, the branch's name on the remote", nonEmpty)
    .option("--base <branch>", "with --pr, the branch that the pull request is against", nonEmpty)
    .option("--reload-settings", "take brunch.yaml as it is now")
    .sharedOptions(...RUNNING)
    .addHelpText("after", "\nAn option that you leave out keeps the value that the run had.")
    .examples(
      'brunch revise "Also accept a trailing slash"',
      "brunch revise --from-pr --pr",
      "brunch revise --onto main",
    )
    .action(lazy(async () => (await import("../commands/requests.js")).revise));

  program
    .command("pr")
    .description("push a completed run's branch, and open or update a draft pull request")
    .argument("[run]", RUN, nonEmpty)
    .option("--branch <name>", "the branch's name on the remote (default: as last pushed, else its own)", nonEmpty)
    .option("--base <branch>", "the branch that it is against (default: the one that the run started from)", nonEmpty)
    .option("--remote <name>", "the remote to push to (default: as git would choose)", nonEmpty)
    .option("-y, --yes", "push without being asked")
    .examples("brunch pr", "brunch pr 7f3a --branch fix/late-dates --base release --yes")
    .action(lazy(async () => (await import("../commands/pull-request.js")).pr));
}
