import type { Command } from "commander";
import { EXIT, type Outcome } from "../outcome.js";
import type { Session } from "../terminal/session.js";
import { bashScript } from "./bash.js";
import { fishScript } from "./fish.js";
import { grammarOf } from "./grammar.js";
import { zshScript } from "./zsh.js";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export type Shell = keyof typeof SCRIPTS;

export function completion(_session: Session, shell: Shell, _flags: object, command: Command): Outcome {
  const script = SCRIPTS[shell](grammarOf(command.parent ?? command));
  return { exit: EXIT.done, json: { shell, script }, text: script };
}
