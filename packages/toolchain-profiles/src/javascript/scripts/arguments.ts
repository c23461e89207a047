import type { Listing } from "../../listing.js";
import { fits, isInside, join, relative } from "../../repo-path.js";

/** A runner's flags. The patterns are for names in camel case, without their dashes or a leading `no-`. */
export interface Grammar {
  readonly short: Readonly<Record<string, string>>;
  /** Flags whose value may be the next word. */
  readonly valued: RegExp;
  /** Flags that take every word up to the next flag. */
  readonly lists?: RegExp;
  /** Flags that would narrow, repeat or reformat the run. */
  readonly dropped: RegExp;
}

/** What a project passes to its runner. */
export interface Arguments {
  /** Each with its value, if any, after `=`. */
  readonly flags: readonly string[];
  readonly paths: readonly string[];
  /** What follows `--`. */
  readonly rest: readonly string[];
}

/** Sorts the words that follow a runner's name. */
export function readArguments(words: readonly string[], { short, valued, lists, dropped }: Grammar): Arguments {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const flags: string[] = [];
  const paths: string[] = [];
  for (let index = 0; index < end; index++) {
    const word = words[index] ?? "";
    if (!word.startsWith("-")) {
      paths.push(word);
      continue;
    }
    const [spelled = "", ...given] = word.split("=");
    const flag = short[spelled] ?? spelled;
    const name = flag.replace(/^--(no-)?/, "").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    const values = given.length > 0 ? [given.join("=")] : [];
    const takes = (next: string): boolean =>
      !next.startsWith("-") &&
      (lists?.test(name) === true || (values.length === 0 && (valued.test(name) || /^(true|false|\d+)$/.test(next))));
    while (!flag.startsWith("--no-") && takes(words[index + 1] ?? "-")) values.push(words[++index] ?? "");
    if (!dropped.test(name)) flags.push(...(values.length > 0 ? values.map((value) => `${flag}=${value}`) : [flag]));
  }
  return { flags, paths, rest: words.slice(end + 1) };
}

/** The values that a flag was given. */
export const valuesOf = (flags: readonly string[], flag: string): string[] =>
  flags.filter((each) => each.startsWith(`${flag}=`)).map((each) => each.slice(flag.length + 1));

/** A pattern for whole names, from parts that each hold some alternatives. */
export const anyOf = (...parts: readonly string[]): RegExp => new RegExp(`^(${parts.join("|")})$`);

/** Does what a shell would with globs: each becomes the files that it fits, or stays as it is if there are none. */
export const expandGlobs = (paths: readonly string[], listing: Listing, cwd: string): string[] =>
  paths.flatMap((path) => {
    const files = path.includes("*") ? listing.files.filter(fits(join(cwd, path))) : [];
    return files.length > 0 ? files.map((file) => relative(cwd, file)) : [path];
  });

/** Whether a file is named by one of a command's paths, folders or globs. With none, the whole folder is meant. */
export const reaches = ({ paths, cwd }: { paths: readonly string[]; cwd: string }, file: string): boolean =>
  (paths.length > 0 ? paths : [""]).some(
    (path) => isInside(join(cwd, path), file) || fits(join(path))(relative(cwd, file)),
  );

/** A path as a glob that fits only itself. */
export const literalGlob = (path: string): string => path.replace(/[[\]{}()*?!]/g, "\\$&");
