import type { AnswerOptions, CleanOptions } from "@brunchkit/cook";
import type { Command } from "commander";
import type { CookFlags } from "../commands/cook.js";
import { DIR, examples, RUN, someText, taking, type Wiring } from "./options.js";

/** The commands for before and after a run. */
export function addRunCommands(program: Command, { session, finish }: Wiring): void {
  const ofRun = (name: string): Command => program.command(name).argument("[run]", RUN, someText);
  ofRun("status")
    .description("list the runs, and show how one stands and why each unit waits")
    .option("--all", "show every stored spec by its state, the other runs, and the questions that wait")
    .addHelpText("after", examples("brunch status", "brunch status 7f3a --json", "brunch status --all"))
    .action(async (run: string | undefined, { all }: { all?: boolean }, command: Command) => {
      if (!all) return finish(await (await import("../commands/status.js")).status(session, run));
      if (run !== undefined) return command.error("--all takes no run.");
      finish(await (await import("../commands/stored-specs/status-all.js")).statusAll(session));
    });

  ofRun("report")
    .description("print a run's report, in Markdown for a pull request")
    .addHelpText("after", examples("brunch report > pull-request.md"))
    .action(async (run: string | undefined) => finish(await (await import("../commands/report.js")).report(run)));

  program
    .command("logs")
    .description("show a unit's prompts, transcripts and test output, with keys removed")
    .argument("<unit>", "a slice, an epic, run or plan", someText)
    .option("--run <run>", RUN, someText)
    .addHelpText("after", examples("brunch logs parse-dates", "brunch logs parse-dates --run 7f3a | less"))
    .action(async (unit: string, flags: { run?: string }) =>
      finish(await (await import("../commands/logs.js")).logs(session, { ...flags, unit })),
    );

  program
    .command("answer")
    .description("answer a halted slice or epic, which gets one new round")
    .argument("<run>", "a run's id, or its last few characters", someText)
    .argument("<unit>", "what halted", someText)
    .argument("[text]", "your answer, which its agents are shown")
    .option("--accept", "its tests pass because the feature already exists")
    .option("--skip", "leave it undone, and go on with what waits for it")
    .option("--rewrite-tests", "have its tests written again")
    .option("--from <ref>", "your own fix, which is verified like any other", someText)
    .addHelpText(
      "after",
      examples(
        'brunch answer 7f3a parse-dates "Weeks start on Monday."',
        "brunch answer 7f3a parse-dates --from my-fix",
      ),
    )
    .action(async (run: string, unit: string, text: string | undefined, flags: Partial<AnswerOptions>) =>
      finish(await (await import("../commands/answer.js")).answerCommand(session, { ...flags, run, unit, text })),
    );

  ofRun("clean")
    .description("remove a run's worktrees, and its branch and refs once they are merged")
    .option("--force", "also remove work that is not merged, and the run's journal and logs")
    .addHelpText("after", examples("brunch clean", "brunch clean 7f3a --force"))
    .action(async (run: string | undefined, flags: CleanOptions) =>
      finish(await (await import("../commands/clean.js")).cleanCommand({ ...flags, run })),
    );

  taking(ofRun("land"), "confine")
    .description("merge a completed run into your branch, verifying again if that has moved")
    .addHelpText("after", examples("brunch land", "brunch land 7f3a"))
    .action(async (run: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/land.js")).landCommand(session, { ...flags, run })),
    );

  taking(program.command("doctor"), "plan", "agent", "confine")
    .description("run the project's tests as a run would, and say what is missing or risky")
    .argument("[dir]", DIR, someText)
    .option("--quick", "run none of the project's commands")
    .addHelpText(
      "after",
      examples("brunch doctor", "brunch doctor --quick", "brunch doctor --agent opencode --confine on"),
    )
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/doctor.js")).doctorCommand(session, { ...flags, dir })),
    );
}
