import { type BrunchCommand, type Lazy, nonEmpty, RUN, RUNNING } from "./options.js";

const LAND = "merge the result into the branch that is checked out";

/** The commands that need no spec: they take a few words. */
export function addRequestCommands(program: BrunchCommand, lazy: Lazy): void {
  program
    .command("do")
    .description("fix a bug or make a small change, test first, on a new branch")
    .argument("<words...>", "what to do; - to read that from stdin; or an issue's number or address")
    .option("--land", LAND)
    .sharedOptions(...RUNNING, "profile")
    .examples(
      'brunch do "Dates before 1970 are shown a day late"',
      "brunch do 412 --agent claude",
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
    .option("--reload-settings", "take brunch.yaml as it is now")
    .sharedOptions(...RUNNING)
    .addHelpText("after", "\nAn option that you leave out keeps the value that the run had.")
    .examples('brunch revise "Also accept a trailing slash"', "brunch revise --from-pr", "brunch revise --onto main")
    .action(lazy(async () => (await import("../commands/requests.js")).revise));
}
