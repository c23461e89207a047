import { shellWord } from "../render/text.js";
import type { Flag, Grammar, Value } from "./grammar.js";

/** A function for each command. It works both when evaluated and as the file `_brunch` on `fpath`. */
export const zshScript = (grammars: readonly Grammar[]): string => `#compdef brunch
# Completes brunch. In ~/.zshrc, after compinit: eval "$(brunch completion zsh)"

${grammars.map(functionOf).join("\n\n")}

if [[ $funcstack[1] == _brunch ]]; then _brunch "$@"; else compdef _brunch brunch; fi`;

function functionOf({ path, verbs, flags, operands }: Grammar): string {
  const name = `_${path.join("_")}`;
  const call = (...specs: string[]): string =>
    ["_arguments -S", ...[...flags.flatMap(specsOf), ...specs].map(shellWord)].join(" \\\n    ");
  if (verbs.length === 0) return `${name}() {\n  ${call(...operands.map((value) => `: :${actionOf(value)}`))}\n}`;
  return `${name}() {
  local context state state_descr line
  local -A opt_args
  local -a verbs=(
${verbs.map((verb) => `    ${shellWord(`${verb.name}:${verb.description}`)}`).join("\n")}
  )
  ${call("(-): :->verb", "(-)*:: :->rest")} && return
  case $state in
    verb) _describe command verbs ;;
    rest) (( $+functions[${name}_$words[1]] )) && ${name}_$words[1] ;;
  esac
}`;
}

/** The star lets a flag be given again, as `--link` is. */
const specsOf = ({ names, description, value }: Flag): string[] =>
  names.map((name) => {
    const about = `[${description.replace(/[\\[\]:]/g, "\\$&")}]`;
    return value ? `*${name}${name.startsWith("--") ? "=" : "+"}${about}: :${actionOf(value)}` : `*${name}${about}`;
  });

/** For text, an empty list: after an empty action, zsh would offer no flag either. */
const ACTIONS = { file: "_files", folder: "_files -/", text: "()" };

const actionOf = (value: Value): string => (typeof value === "string" ? ACTIONS[value] : `(${value.join(" ")})`);
