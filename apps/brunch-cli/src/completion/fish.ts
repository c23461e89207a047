import type { Grammar, Value } from "./grammar.js";

/** A rule for each verb, flag and operand, and a function that tells where on the line the cursor is. */
export function fishScript(grammars: readonly Grammar[]): string {
  const groups = grammars.filter(({ verbs }) => verbs.length > 0).map(({ path }) => path.join(" "));
  const valued = grammars.flatMap(({ path, flags }) =>
    flags.flatMap(({ names, value }) => (value ? names.map((name) => `${path.join(" ")}/${name}`) : [])),
  );
  return `# Completes brunch. In ~/.config/fish/config.fish: brunch completion fish | source

function __brunch_at --argument-names wanted_command wanted_operand
    set -l groups ${groups.map(quoted).join(" ")}
    set -l valued ${valued.map(quoted).join(" \\\n        ")}
    set -l command brunch
    set -l operand 0
    set -l flag
    for word in (commandline -opc)[2..-1]
        if test -n "$flag"
            set flag
        else if contains -- "$command/$word" $valued
            set flag $word
        else if string match -q -- '-*' $word
            continue
        else if contains -- $command $groups
            set command "$command $word"
        else
            set operand (math $operand + 1)
        end
    end
    test "$command" = "$wanted_command"; or return
    test -z "$wanted_operand"; or test "$operand$flag" = "$wanted_operand"
end

complete -c brunch -e
complete -c brunch -f
${grammars.flatMap(rulesOf).join("\n")}`;
}

function rulesOf({ path, verbs, flags, operands }: Grammar): string[] {
  const rule = (operand: number | undefined, ...parts: string[]): string =>
    [
      `complete -c brunch -n "__brunch_at ${quoted(path.join(" "))}${operand === undefined ? "" : ` ${operand}`}"`,
      ...parts,
    ].join(" ");
  return [
    ...verbs.map(({ name, description }) => rule(0, "-a", name, "-d", quoted(description))),
    ...flags.map(({ names, description, value }) =>
      rule(
        undefined,
        ...names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`)),
        ...(value ? ["-r", offerOf(value)] : []),
        "-d",
        quoted(description),
      ),
    ),
    ...operands.flatMap((value, index) => (value === "text" ? [] : rule(index, offerOf(value)))),
  ];
}

const OFFERS = { file: "-F", folder: "-f -a '(__fish_complete_directories)'", text: "-f" };

const offerOf = (value: Value): string =>
  typeof value === "string" ? OFFERS[value] : `-f -a ${quoted(value.join(" "))}`;

const quoted = (text: string): string => `'${text.replace(/[\\']/g, "\\$&")}'`;
