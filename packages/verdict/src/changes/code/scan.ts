import type { Language } from "./language.js";

/** A piece of a file, and the offset at which it starts. */
export interface Piece {
  readonly at: number;
  readonly text: string;
}

/** Source, told apart into code, comments and strings. Every offset is that of the original. */
export interface Scanned {
  /** With its comments blanked out. */
  readonly bare: string;
  /** With the insides of its strings blanked out too. */
  readonly code: string;
  readonly comments: readonly Piece[];
  /** What is between the quotes of each string. */
  readonly strings: readonly string[];
}

const SLASHES = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const HASH = /#.*/;
const DOUBLE = /(?<!\\)"[^"\\\n]*(?:\\[^][^"\\\n]*)*"/;
const SINGLE = /(?<!\\)'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/;
const LONG_DOUBLE = /(?<!\\)"[^"\\]*(?:\\[^][^"\\]*)*"/;
const LONG_SINGLE = /(?<!\\)'[^'\\]*(?:\\[^][^'\\]*)*'/;
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/;
const TRIPLE = /"""[^]*?"""/;
const TEMPLATE = /(?<!\\)`(?:\\[^]|\$\{(?:[^{}`]|\{[^{}`]*\}|`[^`]*`){0,2000}\}|[^`\\])*?(?:`|[^]$)/;
/** A slash starts a regular expression only where a value may start. */
const PATTERN = /\/(?<=(?:[=(,:!&|?;{[~]|=>|return)\s{0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,1000}\//;
const HEREDOC = /<<[<~-] ?["']?(?<tag>[A-Z_][A-Z_\d]*)\b[^]*?(?:\n[ \t]*\k<tag>\b|$)/;

const tokens = (comments: readonly RegExp[], strings: readonly RegExp[]): RegExp => {
  const anyOf = (patterns: readonly RegExp[]): string => patterns.map(({ source }) => source).join("|");
  return new RegExp(`(?<comment>${anyOf(comments)})|${anyOf(strings)}`, "g");
};

const TOKENS: Readonly<Record<Language, RegExp>> = {
  javascript: tokens([SLASHES, /<!--[^]*?(?:-->|$)/], [DOUBLE, SINGLE, TEMPLATE, PATTERN]),
  python: tokens([HASH], [TRIPLE, /'''[^]*?'''/, DOUBLE, SINGLE]),
  go: tokens([SLASHES], [DOUBLE, CHARACTER, /`[^`]*`/]),
  rust: tokens([SLASHES], [/\b[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>/, LONG_DOUBLE, CHARACTER]),
  jvm: tokens([SLASHES], [TRIPLE, DOUBLE, SINGLE]),
  dotnet: tokens([SLASHES], [TRIPLE, /@\$?"(?:[^"]|"")*"/, DOUBLE, CHARACTER]),
  c: tokens([SLASHES], [/\bR"(?<tag>\w*)\([^]*?\)\k<tag>"/, DOUBLE, CHARACTER]),
  ruby: tokens([HASH, /(?<![^\n])=begin[^]*?\n=end/], [HEREDOC, DOUBLE, SINGLE, PATTERN]),
  php: tokens([SLASHES, /#(?!\[).*/], [HEREDOC, LONG_DOUBLE, LONG_SINGLE]),
  shell: tokens([/(?<!\S)#.*/], [DOUBLE, SINGLE]),
  css: tokens([SLASHES], [DOUBLE, SINGLE]),
};

const blank = (text: string): string => text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));

/** What a template puts into its text is code. */
const blankTemplate = (text: string): string =>
  text
    .split(/(\$\{[^{}`]*\})/)
    .map((part, index) => (index % 2 === 1 ? part : blank(part)))
    .join("");

/** Scans source without parsing it, so that a file which does not compile is still read. */
export function scan(source: string, language: Language): Scanned {
  const comments: Piece[] = [];
  const strings: string[] = [];
  let bare = "";
  let code = "";
  for (const { 0: text, index: at, groups } of source.matchAll(TOKENS[language])) {
    const between = source.slice(bare.length, at);
    if (groups?.["comment"] === undefined) {
      const inside = text.slice(1, -1);
      const isTemplate = language === "javascript" && text.startsWith("`");
      strings.push(inside);
      bare += between + text;
      code += between + text.charAt(0) + (isTemplate ? blankTemplate(inside) : blank(inside)) + text.slice(-1);
    } else {
      comments.push({ at, text });
      bare += between + blank(text);
      code += between + blank(text);
    }
  }
  const rest = source.slice(bare.length);
  return { bare: bare + rest, code: code + rest, comments, strings };
}

/** Where a pattern matches, starting in code. The match may go on into a string. */
export const matchesInCode = ({ bare, code }: Scanned, pattern: RegExp): Piece[] =>
  [...bare.matchAll(new RegExp(pattern, `${pattern.flags}g`))]
    .filter(({ index }) => code[index] === bare[index])
    .map(({ 0: text, index: at }) => ({ at, text }));
