import { is, parts, type Syntax } from "../syntax.js";
import { isLabel, isTuning, settingOf } from "./constants.js";
import { becomes, type Operator, quote, replacing } from "./edit.js";

const OPENING = /^(?!\w*R")[\w@$]*(#*)("""|'''|["'`])/;
/** Escapes and placeholders, which a compiler or a formatter reads. */
const NOT_TEXT = /\\(?:[uUx][\da-fA-F]+|[uNpP]\{[^{}]*\}|[^])|%(?:\(\w*\))?[-+#\d.*[\]$]*[a-zA-Z]*|\{[^{}]*\}|\$\w+/g;
const SETTING = /^(?:utf-?8|ascii|latin-?1|[rwa][bt])$/i;

/** Changes one letter of a string, or adds one if it has none. It is never emptied, as an empty path can come to mean `/`. */
export const stringEdits: Operator = (node, language) => {
  if (node.type === "regex_pattern") {
    const change = `${quote(`/${node.text}/`)} never matches`;
    return [{ kind: "string", rank: "fair", change, ...replacing(node, `(?!)(?:${node.text})`) }];
  }
  const opening = is(node, language.strings) ? OPENING.exec(node.text) : null;
  if (opening === null || isLabel(node)) return [];
  const from = opening[0].length;
  const to = node.text.length - `${opening[1]}${opening[2]}`.length;
  const content = withoutCode(node).slice(from, to);
  if (to < from || !node.text.startsWith(opening[2] ?? "", to) || SETTING.test(content)) return [];
  if (/^typeof\b/.test(node.parent?.text ?? "")) return [];

  const letter = /[A-Za-z\d]/.exec(content.replace(NOT_TEXT, (found) => " ".repeat(found.length)));
  const start = node.start + (letter === null ? to : from + letter.index);
  const end = letter === null ? start : start + 1;
  const replacement = letter?.[0].toUpperCase() === "X" ? "Y" : "X";
  const line = node.line + (node.text.slice(0, start - node.start).match(/\n/g)?.length ?? 0);
  const isProse = /\w+ \w+ \w+ \w+/.test(content.slice(0, 200));
  return [
    {
      kind: "string",
      rank: isProse || content === "" ? "spare" : isTuning(node) ? "doubtful" : "fair",
      change: becomes(settingOf(node), { start, end }, replacement),
      at: { line, lastLine: line },
      start,
      end,
      replacement,
    },
  ];
};

/** A string's text, with spaces for the code that is interpolated in it. */
function withoutCode(node: Syntax): string {
  return parts(node)
    .filter(({ type }) => !/content|fragment|escape|_start$|_end$/.test(type))
    .reduce(
      (text, { start, end }) =>
        text.slice(0, start - node.start) + " ".repeat(end - start) + text.slice(end - node.start),
      node.text,
    );
}
