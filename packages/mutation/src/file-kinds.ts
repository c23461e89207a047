import { c, cHeader, cpp } from "./languages/c.js";
import { csharp } from "./languages/csharp.js";
import { go } from "./languages/go.js";
import { java } from "./languages/java.js";
import { javascript, tsx, typescript } from "./languages/javascript.js";
import { kotlin } from "./languages/kotlin.js";
import type { Language } from "./languages/language.js";
import { php } from "./languages/php.js";
import { python } from "./languages/python.js";
import { ruby } from "./languages/ruby.js";
import { rust } from "./languages/rust.js";

/** Every language that has a grammar. */
export const LANGUAGES: readonly Language[] = [
  javascript,
  typescript,
  tsx,
  python,
  go,
  rust,
  java,
  kotlin,
  csharp,
  ruby,
  php,
  c,
  cHeader,
  cpp,
];

const WITHOUT_GRAMMAR = new Set(
  `scala groovy clj cljs cljc swift m mm dart fs vb ex exs erl hs ml elm gleam lua pl pm r jl zig nim d cr f90 cu pyx sol
  vue svelte astro coffee res sh bash zsh ps1`.split(/\s+/),
);

const TYPES_ONLY = /\.d\.(?:\w+\.)?[cm]?ts$/;
const CONFIGURATION =
  /(?:^|\/)(?:[^/]+\.(?:config|conf)\.[cm]?[jt]s|\.[^/]+rc\.[cm]?[jt]s|(?:gulp|Grunt)file\.[cm]?[jt]s|(?:setup|noxfile|docs?\/(?:source\/)?conf)\.py|\.php-cs-fixer[^/]*)$/;

const endingOf = (file: string): string => /\.([^./]+)$/.exec(file)?.[1]?.toLowerCase() ?? "";

/** The language that a file's ending names, if it has a grammar. */
export const languageOf = (file: string): Language | undefined =>
  TYPES_ONLY.test(file) ? undefined : LANGUAGES.find(({ endings }) => endings.includes(endingOf(file)));

/** Whether there is a grammar for a file's ending. */
export const canMutate = (file: string): boolean => languageOf(file) !== undefined;

/** Whether a file is a program's source, with a grammar or without, and not docs, data, styles, types or configuration. */
export const isCode = (file: string): boolean =>
  !CONFIGURATION.test(file) && (canMutate(file) || WITHOUT_GRAMMAR.has(endingOf(file)));
