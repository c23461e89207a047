import type { Command } from "commander";
import type { CookFlags } from "../commands/cook.js";
import type { ServeFlags } from "../commands/serve.js";
import { COOKING, DIR, examples, PLANNING, RUN, someText, SPEC, taking, type Wiring } from "./options.js";

/** The commands that start a run. */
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
      ),
    )
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/cook.js")).cookCommand(session, dir, flags)),
    );
}

/** The commands for before and after one. */
export function addRunCommands(program: Command, { session, finish }: Wiring): void {
  const ofRun = (name: string): Command => program.command(name).argument("[run]", RUN, someText);
  ofRun("status")
    .description("show how a run stands, also while it is running")
    .addHelpText("after", examples("brunch status", "brunch status 7f3a --json"))
    .action(async (run: string | undefined) =>
      finish(await (await import("../commands/status.js")).status(session, run)),
    );

  ofRun("report")
    .description("print a run's report, in Markdown for a pull request")
    .addHelpText("after", examples("brunch report > pull-request.md"))
    .action(async (run: string | undefined) => finish(await (await import("../commands/report.js")).report(run)));

  taking(ofRun("land"), "confine")
    .description("merge a completed run into your branch, verifying again if that has moved")
    .addHelpText("after", examples("brunch land", "brunch land 7f3a"))
    .action(async (run: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/land.js")).landCommand(session, { ...flags, run })),
    );

  taking(program.command("doctor"), "plan", "agent", "confine")
    .description("say what is missing or risky here, and the fix")
    .argument("[dir]", DIR, someText)
    .addHelpText("after", examples("brunch doctor", "brunch doctor --agent opencode --confine on"))
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("../commands/doctor.js")).doctorCommand(session, { ...flags, dir })),
    );
}
