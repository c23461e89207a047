import { type Command, Option } from "commander";
import type { analyze } from "../commands/analyze.js";
import type { CompileFlags } from "../commands/compile.js";
import type { simulate } from "../commands/simulate.js";
import type { StreamFlags } from "../petrinaut/viewer-url.js";
import { examples, RUN, someText, taking, wholeFrom, type Wiring } from "./options.js";

/** The commands that look into a plan's net. */
export function addNetCommands(program: Command, { session, finish }: Wiring): void {
  taking(program.command("compile"), "jobs", "maxRetries", "fold", "lanes")
    .description("print the Petri net that would run a plan")
    .argument("<plan>", "a YAML or JSON file", someText)
    .addOption(
      new Option("--format <format>", "the net's format")
        .choices(["json", "sdcpn", "pnml", "dot", "mermaid", "promela"])
        .default("json"),
    )
    .addHelpText(
      "after",
      examples(
        "brunch compile plan.yaml --jobs 8 > net.json",
        "brunch compile plan.yaml --format dot | dot -Tsvg > net.svg",
      ),
    )
    .action(async (file: string, flags: CompileFlags) =>
      finish((await import("../commands/compile.js")).compile(session, file, flags)),
    );

  taking(program.command("analyze"), "jobs", "maxRetries")
    .description("explore every state of a net")
    .argument("<net>", "a PNML file, or a plan", someText)
    .option("--max-states <N>", "stop after this many states", wholeFrom(1))
    .addHelpText("after", examples("brunch analyze model.pnml", "brunch analyze plan.yaml --max-retries 0"))
    .action(async (file: string, flags: Parameters<typeof analyze>[2]) =>
      finish(await (await import("../commands/analyze.js")).analyze(session, file, flags)),
    );

  taking(program.command("simulate"), "jobs", "maxRetries")
    .description("forecast a run's time and cost, with no agent")
    .argument("<plan>", "a YAML or JSON file", someText)
    .option("--runs <N>", "how many runs to simulate (default: fewer as plans grow)", wholeFrom(1))
    .option("--seed <N>", "the same seed gives the same forecast", wholeFrom(0))
    .addHelpText("after", examples("brunch simulate plan.yaml", "brunch simulate plan.yaml --jobs 8 --runs 500"))
    .action(async (file: string, flags: Parameters<typeof simulate>[2]) =>
      finish(await (await import("../commands/simulate.js")).simulate(session, file, flags)),
    );

  taking(program.command("replay"), "url", "open")
    .description("serve a run's firings to Petrinaut, until Ctrl-C")
    .argument("[run]", RUN, someText)
    .addHelpText("after", examples("brunch replay --petrinaut-url http://localhost:5173"))
    .action(async (run: string | undefined, flags: StreamFlags) =>
      finish(await (await import("../commands/replay.js")).replay(session, run, flags)),
    );
}
