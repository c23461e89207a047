import { shellWord } from "../render/text.js";
import type { Grammar, Value } from "./grammar.js";

/** A table of what each position on the line wants, and a function that finds the cursor's position. */
export const bashScript = (
  grammars: readonly Grammar[],
): string => `# Completes brunch. In ~/.bashrc: eval "$(brunch completion bash)"

_brunch_wants() {
  case "$1" in
${grammars.flatMap(rowsOf).join("\n")}
    *) wants= ;;
  esac
}

_brunch() {
  local command=brunch operand=0 flag= joined= wants word index
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=\${COMP_WORDS[index]}
    # Bash splits a word at = and :, as in --format=json and script:FILE.
    if [[ $word == = && $flag ]]; then continue
    elif [[ $word == [=:] ]]; then joined=1
    elif [[ $joined || $flag ]]; then joined= flag=
    elif [[ $word == -* ]]; then
      _brunch_wants "$command/$word"
      flag=\${wants:+$word}
    else
      _brunch_wants "$command/verbs"
      if [[ $wants ]]; then command="$command $word"; else operand=$((operand + 1)); fi
    fi
  done

  if [[ $joined || \${COMP_WORDS[COMP_CWORD]} == : ]]; then wants=@text
  elif [[ $flag ]]; then _brunch_wants "$command/$flag"
  elif [[ $2 == -* ]]; then _brunch_wants "$command/flags"
  else
    _brunch_wants "$command/verbs"
    [[ $wants ]] || _brunch_wants "$command/$operand"
  fi

  COMPREPLY=()
  # Bash itself completes and quotes files. Version 3 has no compopt, and offers them whenever nothing else fits.
  [[ $wants == @file ]] || compopt +o default 2>/dev/null
  case $wants in
    @folder) compopt -o dirnames 2>/dev/null ;;
    @*) ;;
    *) COMPREPLY=($(compgen -W "$wants" -- "$2")) ;;
  esac
  return 0
}

complete -o default -F _brunch brunch`;

function rowsOf({ path, verbs, flags, operands }: Grammar): string[] {
  const positions: [string | number, Value][] = [
    ["verbs", verbs.map(({ name }) => name)],
    ["flags", flags.flatMap(({ names }) => names)],
    ...flags.flatMap(({ names, value }) => (value ? names.map((name): [string, Value] => [name, value]) : [])),
    ...operands.entries(),
  ];
  return positions
    .filter(([, value]) => value.length > 0)
    .map(([position, value]) => {
      const wants = typeof value === "string" ? `@${value}` : value.join(" ");
      return `    ${shellWord(`${path.join(" ")}/${position}`)}) wants=${shellWord(wants)} ;;`;
    });
}
