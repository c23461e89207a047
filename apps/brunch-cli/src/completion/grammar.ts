import type { Argument, Command, Option } from "commander";

/** What can be typed after one command. */
export interface Grammar {
  /** From `brunch` down to the command. */
  readonly path: readonly string[];
  readonly verbs: readonly { readonly name: string; readonly description: string }[];
  readonly flags: readonly Flag[];
  readonly operands: readonly Value[];
}

export interface Flag {
  /** Each spelling, with its dashes. */
  readonly names: readonly string[];
  readonly description: string;
  readonly value: Value | undefined;
}

/** A list is the only words that are accepted. Nothing is offered for `text`. */
export type Value = "file" | "folder" | "text" | readonly string[];

/** Reads a command and all those under it, as their help would show them. */
export function grammarOf(command: Command, above: readonly string[] = []): Grammar[] {
  const help = command.createHelp();
  const path = [...above, command.name()];
  const visible = help.visibleCommands(command);
  const names = visible.filter((verb) => command.commands.includes(verb)).map((verb) => verb.name());
  const flags = [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)].map(flagOf);
  const own = {
    path,
    verbs: visible.map((verb) => ({ name: verb.name(), description: verb.description() })),
    flags,
    operands: command.registeredArguments.map(operandOf),
  };
  return [
    own,
    ...visible.flatMap((verb) =>
      // The one verb that is not among the commands is commander's own `help`.
      command.commands.includes(verb)
        ? grammarOf(verb, path)
        : { path: [...path, verb.name()], verbs: [], flags: [], operands: [names] },
    ),
  ];
}

/** What a placeholder in the help stands for. A flag's `<spec>` is an agent, and an operand's is a path. */
const OF_FLAGS: Readonly<Record<string, Value>> = { file: "file", path: "file", dir: "folder" };
const OF_OPERANDS: Readonly<Record<string, Value>> = { ...OF_FLAGS, plan: "file", net: "file", spec: "file" };

function flagOf({ short, long, description, flags, argChoices }: Option): Flag {
  const placeholder = /<(.+)>/.exec(flags)?.[1];
  return {
    names: [short, long].filter((name) => name !== undefined),
    description,
    value: placeholder === undefined ? undefined : (argChoices ?? OF_FLAGS[placeholder] ?? "text"),
  };
}

const operandOf = (operand: Argument): Value => operand.argChoices ?? OF_OPERANDS[operand.name()] ?? "text";
