import { Argument, type Command } from "commander";
import type { Shell } from "../commands/completion.js";
import { DIR, examples, someText, type Wiring } from "./options.js";

/** The commands that set a repository or a shell up for Brunch. */
export function addSetupCommands(program: Command, { session, finish }: Wiring): void {
  program
    .command("init")
    .description("write a commented brunch.yaml from what is detected")
    .argument("[dir]", DIR, someText)
    .option("--force", "replace the brunch.yaml that is there")
    .addHelpText("after", examples("brunch init", "brunch init ../my-app --force"))
    .action(async (dir: string | undefined, flags: { force?: boolean }) =>
      finish(await (await import("../commands/init.js")).initCommand(session, { ...flags, dir })),
    );

  program
    .command("completion")
    .description("print a script that completes brunch's commands in your shell")
    .addArgument(new Argument("<shell>", "your shell").choices(["bash", "zsh", "fish"] satisfies Shell[]))
    .addHelpText(
      "after",
      examples(
        'eval "$(brunch completion bash)"    in ~/.bashrc',
        'eval "$(brunch completion zsh)"     in ~/.zshrc, after compinit',
        "brunch completion fish | source     in ~/.config/fish/config.fish",
      ),
    )
    .action(async (shell: Shell) => finish((await import("../commands/completion.js")).completion(program, shell)));
}
