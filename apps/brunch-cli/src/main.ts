import { type Command, CommanderError } from "commander";
import { buildProgram } from "./command-line/program.js";
import { EXIT, type Outcome, refusal } from "./outcome.js";
import { openSession } from "./terminal/session.js";

const args = process.argv.slice(2);
const session = openSession(args);

/** Parses the command line and runs the command. Whatever goes wrong becomes an outcome too. */
async function run(): Promise<Outcome> {
  let outcome: Outcome | undefined;
  let help = "";
  const program = buildProgram(
    (load) =>
      async (...given) => {
        outcome = await (await load())(session, ...given);
      },
    (text) => (help += text),
  );
  try {
    await program.parseAsync(args.length > 0 ? args : [process.stdin.isTTY && process.stdout.isTTY ? "ui" : "--help"], {
      from: "user",
    });
    return outcome ?? usageError("Name a command.");
  } catch (error) {
    if (!(error instanceof CommanderError)) return failure(error);
    if (error.exitCode === 0) return { exit: EXIT.done, json: { text: help }, text: help.trimEnd() };
    return usageError(error.code === "commander.help" ? "Name a command." : error.message.replace(/^error: /, ""));
  }

  function usageError(message: string): Outcome {
    const hint = `See \`${[...commandPath(program), "--help"].join(" ")}\`.`;
    return refusal(session, EXIT.input, [{ code: "bad-usage", severity: "error", message, hint }]);
  }
}

/** The command that the arguments name, from `brunch` down to its verb. */
function commandPath(command: Command): string[] {
  const [named] = args.flatMap((word) => command.commands.filter((each) => each.name() === word));
  return [command.name(), ...(named ? commandPath(named) : [])];
}

async function failure(error: unknown): Promise<Outcome> {
  if (session.signal.aborted) {
    return refusal(session, EXIT.interrupted, [{ code: "interrupted", severity: "error", message: "Interrupted." }]);
  }
  // Loaded only now, as `--help` does without it.
  const { CapabilityError } = await import("@brunchkit/capabilities/internal/terminal");
  if (error instanceof CapabilityError) {
    const { kind, findings } = error;
    return refusal(session, kind === "agent" ? EXIT.notDone : EXIT[kind], findings);
  }
  const { message, stack = message } = error instanceof Error ? error : new Error(String(error));
  const hint = "This is a fault in Brunch. --verbose shows where.";
  return refusal(session, EXIT.environment, [
    { code: "internal-error", severity: "error", message: session.verbose ? stack : message, hint },
  ]);
}

await session.end(await run());
