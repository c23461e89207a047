import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { CompileFlags } from "./commands/compile.js";
import type { CookFlags } from "./commands/cook.js";
import type { Outcome } from "./outcome.js";
import type { Session } from "./terminal/session.js";

interface Wiring {
  readonly session: Session;
  readonly finish: (outcome: Outcome) => void;
  /** Takes the text of `--help` and `--version`. */
  readonly print: (text: string) => void;
}

const wholeFrom =
  (least: number) =>
  (text: string): number => {
    if (/^\d{1,6}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to 999999.`);
  };

/** An empty path would mean the working folder, and is more likely a variable that was never set. */
function someText(text: string): string {
  if (text === "" || text.startsWith("--")) throw new InvalidArgumentError("It needs a value.");
  return text;
}

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
const jobs = (): Option => new Option("--jobs <N>", "agents at work at once (default: 4)").argParser(wholeFrom(1));
const maxRetries = (): Option =>
  new Option("--max-retries <N>", "times that a unit may go back to each writer (default: 3)").argParser(wholeFrom(0));
const confine = (): Option =>
  new Option("--confine <mode>", "sandbox agents and tests (default: auto)").choices(["auto", "on", "off"]);
const plan = (): Option =>
  new Option("--plan <file>", "the plan (default: plan.yaml, then .brunch/cook/plan.yaml)").argParser(someText);
const agent = (): Option =>
  new Option("--agent <spec>", "anthropic[:MODEL], command:COMMAND or script:FILE (default: anthropic)").argParser(
    someText,
  );
const DIR = "any folder of the repository (default: this one)";
const RUN = "a run's id, or its last few characters (default: the latest)";

/** The command line. Each command's code is loaded only when it is run. */
export function buildProgram({ session, finish, print }: Wiring): Command {
  const program = new Command("brunch")
    .description(
      "Turns a plan into a git branch. Agents write tests and then code; Brunch runs them, and alone decides what is done.",
    )
    .version(manifest.version)
    .option("--json", "print exactly one JSON value on stdout")
    .option("--verbose", "show the stack trace of an unexpected error")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: print, writeErr: () => undefined })
    .exitOverride()
    .addHelpText(
      "after",
      examples(
        "brunch demo               see a whole run; needs no key",
        "brunch check plan.yaml    find what is wrong with a plan",
        "brunch cook               cook plan.yaml in this repository",
      ),
    )
    .addHelpText("after", "\nExit codes: 0 done, 1 not all done, 2 bad input, 3 the environment, 130 interrupted.");

  program
    .command("demo")
    .description("copy a small app to a folder and cook it with a scripted agent")
    .argument("[dir]", "a new or empty folder (default: a temporary one)", someText)
    .addOption(jobs())
    .addOption(confine())
    .addHelpText("after", examples("brunch demo", "brunch demo ~/brunch-demo --jobs 1"))
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("./commands/demo.js")).demo(session, dir, flags)),
    );

  program
    .command("check")
    .description("check a plan, and give each finding's line and column")
    .argument("<plan>", "a YAML or JSON file", someText)
    .addHelpText("after", examples("brunch check plan.yaml", "brunch check plan.yaml --json"))
    .action(async (file: string) => finish((await import("./commands/check.js")).check(session, file)));

  program
    .command("compile")
    .description("print the Petri net that would run a plan")
    .argument("<plan>", "a YAML or JSON file", someText)
    .addOption(new Option("--format <format>", "the net's format").choices(["json"]).default("json"))
    .addOption(jobs())
    .addOption(maxRetries())
    .addHelpText("after", examples("brunch compile plan.yaml --jobs 8 > net.json"))
    .action(async (file: string, flags: CompileFlags) =>
      finish((await import("./commands/compile.js")).compile(session, file, flags)),
    );

  program
    .command("cook")
    .description("run a plan, and deliver it as the branch cook/<run>")
    .argument("[dir]", DIR, someText)
    .addOption(plan())
    .addOption(agent())
    .addOption(jobs())
    .addOption(new Option("--policy <policy>", "serial is --jobs 1").choices(["serial", "parallel"]))
    .addOption(maxRetries())
    .addOption(
      new Option("--review <depth>", "review by a fresh agent; auto picks by risk (default: auto)").choices([
        "auto",
        "light",
        "full",
        "off",
      ]),
    )
    .addOption(confine())
    .option("--out <dir>", "for a greenfield plan, check the result out here", someText)
    .option("--force", "allow an --out that is not empty; uncommitted files are never replaced")
    .option("-y, --yes", "approve the plan and its commands without being asked")
    .addHelpText(
      "after",
      examples(
        "ANTHROPIC_API_KEY=… brunch cook",
        "brunch cook --plan new-app.yaml --out ../new-app --yes",
        'brunch cook --agent "command:node my-agent.mjs" --jobs 2',
      ),
    )
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("./commands/cook.js")).cookCommand(session, dir, flags)),
    );

  program
    .command("status")
    .description("show how a run stands, also while it is running")
    .argument("[run]", RUN, someText)
    .addHelpText("after", examples("brunch status", "brunch status 7f3a --json"))
    .action(async (run: string | undefined) =>
      finish(await (await import("./commands/status.js")).status(session, run)),
    );

  program
    .command("report")
    .description("print a run's report, in Markdown for a pull request")
    .argument("[run]", RUN, someText)
    .addHelpText("after", examples("brunch report > pull-request.md"))
    .action(async (run: string | undefined) => finish(await (await import("./commands/report.js")).report(run)));

  program
    .command("doctor")
    .description("say what is missing or risky here, and the fix")
    .argument("[dir]", DIR, someText)
    .addOption(plan())
    .addOption(agent())
    .addOption(confine())
    .addHelpText("after", examples("brunch doctor", 'brunch doctor --agent "command:my-agent" --confine on'))
    .action(async (dir: string | undefined, flags: CookFlags) =>
      finish(await (await import("./commands/doctor.js")).doctorCommand(session, { ...flags, dir })),
    );

  return program;
}
