import { type Command, Option } from "commander";
import type { PlanFlags } from "../commands/plan.js";
import type { ReviseFlags } from "../commands/revise.js";
import { examples, PLANNING, someText, SPEC, taking, type Wiring } from "./options.js";

/** The commands that write and look into plans. */
export function addPlanCommands(program: Command, { session, finish }: Wiring): void {
  taking(program.command("plan"), ...PLANNING, "agent", "confine", "budget")
    .description("turn a spec into a plan, or revise a plan")
    .argument("[spec]", `${SPEC}; with --revise, the plan`, someText)
    .option("--out <file>", "where the plan goes (default: plan.yaml at the repository's root)", someText)
    .option("--force", "replace that file")
    .addOption(
      new Option("--revise <wish>", "have an agent propose edits to the plan")
        .argParser(someText)
        .conflicts(["profile", "mode", "model", "out", "force"]),
    )
    .option("-y, --yes", "trust brunch.yaml and, with --revise, apply the edits, without being asked")
    .addHelpText(
      "after",
      examples(
        "brunch plan specs/003-invites",
        "brunch plan spec-1",
        "brunch plan tasks.json --no-model",
        'brunch plan --revise "split the importer"',
      ),
    )
    .action(async (place: string | undefined, flags: PlanFlags & Partial<ReviseFlags>, command: Command) => {
      const { revise } = flags;
      if (flags.yes) await (await import("../commands/trust.js")).trustIfYes(session, undefined, flags);
      if (revise !== undefined)
        return finish(await (await import("../commands/revise.js")).revise(session, place, { ...flags, revise }));
      if (place === undefined) return command.error("Name a spec.");
      finish(await (await import("../commands/plan.js")).plan(session, place, flags));
    });

  program
    .command("check")
    .description("check, score and prove a plan, and give each finding's line and column")
    .argument("<plan>", "a YAML or JSON file", someText)
    .option("--fix", "first repair mechanical faults in the file, keeping its comments")
    .addHelpText("after", examples("brunch check plan.yaml", "brunch check plan.yaml --fix --json"))
    .action(async (file: string, flags: { fix?: boolean }) =>
      finish((await import("../commands/check.js")).check(session, file, flags)),
    );
}
