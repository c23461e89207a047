import type { Command } from "commander";
import { bashScript } from "../completion/bash.js";
import { fishScript } from "../completion/fish.js";
import { grammarOf } from "../completion/grammar.js";
import { zshScript } from "../completion/zsh.js";
import { EXIT, type Outcome } from "../outcome.js";

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

export type Shell = keyof typeof SCRIPTS;

export function completion(program: Command, shell: Shell): Outcome {
  const script = SCRIPTS[shell](grammarOf(program));
  return { exit: EXIT.done, json: { shell, script }, text: script };
}
