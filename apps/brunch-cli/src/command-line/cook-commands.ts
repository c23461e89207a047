import { type Command, Option } from "commander";
import type { CookFlags } from "../commands/cook.js";
import type { ResumeFlags } from "../commands/resume.js";
import type { ServeFlags } from "../commands/serve.js";
import type { WorkerFlags } from "../commands/worker.js";
import {
  COOKING,
  DIR,
  examples,
  PLANNING,
  RUN,
  RUNNING,
  someText,
  SPEC,
  taking,
  wholeFrom,
  type Wiring,
} from "./options.js";

/** The commands that start a run, carry one on, or work for one. */
export function addCookCommands(program: Command, { session, finish }: Wiring): void {
  taking(program.command("demo"), "jobs", "confine")
    .description("copy a small app to a folder, and serve its spec with a scripted agent")
    .argument("[dir]", "a new or empty folder (default: a temporary one)", someText)
    .addHelpText("after", examples("brunch demo", "brunch demo ~/brunch-demo --jobs 1"))
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/demo.js")).demo(session, dir, flags)),
    );

  taking(program.command("serve"), ...PLANNING, ...COOKING)
    .description("plan a spec and cook it, unattended")
    .argument("<spec>", SPEC, someText)
    .option("--land", "merge the result into the branch that is checked out")
    .addHelpText(
      "after",
      examples(
        "brunch serve specs/003-invites --land --agent claude",
        "brunch serve spec-1",
        "brunch serve PRD.md --mode greenfield --out ../new-app",
      ),
    )
    .action(async (spec: string, flags: ServeFlags) =>
      finish(await (await import("../commands/serve.js")).serveCommand(session, spec, flags)),
    );

  taking(program.command("cook"), "plan", ...COOKING)
    .description("run a plan, and deliver it as the branch cook/<run>")
    .argument("[dir]", DIR, someText)
    .addHelpText(
      "after",
      examples(
        "ANTHROPIC_API_KEY=… brunch cook",
        "brunch cook --plan new-app.yaml --out ../new-app --yes",
        'brunch cook --agent "command:node my-agent.mjs" --jobs 2',
        "brunch cook --temporal localhost:7233 --remote origin --jobs 30",
      ),
    )
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/cook.js")).cookCommand(session, dir, flags)),
    );

  taking(program.command("resume"), ...RUNNING)
    .description("carry a run on after a halt, an answer, an edit to its plan or a crash")
    .argument("[run]", RUN, someText)
    .option("--plan <file>", "its plan, edited (default: the file that it was read from)", someText)
    .option("--no-temporal", "do the steps on this machine from now on")
    .option("--reload-settings", "take brunch.yaml as it is now")
    .addHelpText("after", "\nEach choice that is not given stays the run's own.")
    .addHelpText("after", examples("brunch resume", "brunch resume 7f3a --budget 40"))
    .action(async (run: string | undefined, flags: ResumeFlags) =>
      finish(await (await import("../commands/resume.js")).resumeCommand(session, run, flags)),
    );

  program
    .command("worker")
    .description("do the steps of runs that other machines hold")
    .argument("[dir]", "a clone of the repository (default: this folder)", someText)
    .requiredOption("--temporal <address>", "the Temporal server, as HOST:PORT", someText)
    .option("--jobs <N>", "steps at once (default: 4)", wholeFrom(1))
    .option("--task-queue <name>", "(default: brunch)", someText)
    .option("--remote <url>", "the only git remote to take steps from, or its name (default: each run's)", someText)
    .option("--agent <spec>", "as for cook (default: each run's)", someText)
    .addOption(new Option("--confine <mode>", "as for cook (default: each run's)").choices(["auto", "on", "off"]))
    .addHelpText("after", examples("ANTHROPIC_API_KEY=… brunch worker --temporal temporal.internal:7233 --jobs 8"))
    .action(async (dir: string | undefined, flags: WorkerFlags) =>
      finish(await (await import("../commands/worker.js")).worker(session, dir, flags)),
    );
}
