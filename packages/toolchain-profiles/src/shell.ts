import type { Invocation } from "./profile.js";

const WRAPPER = ["sh", "-c", 'eval "${BRUNCH_WRAPPER?}"', "--"];

/**
 * A command with a POSIX script around it, which gets the command as `"$@"`. The script travels in a variable, because
 * command lines are shown to users and agents: from its fifth word on, this one is what a person would type.
 */
export const wrapped = (script: string, { argv, cwd, env, online }: Invocation): Invocation => ({
  ...(online && { online }),
  argv: [...WRAPPER, ...argv],
  cwd,
  env: { ...env, BRUNCH_WRAPPER: `unset BRUNCH_WRAPPER\n${script}` },
});

/** A command as a person would type it, without the script that a profile may have put around it. */
export const unwrapped = (argv: readonly string[]): readonly string[] =>
  WRAPPER.every((word, index) => argv[index] === word) ? argv.slice(WRAPPER.length) : argv;

/** Words that a POSIX shell reads back as they are. Nothing from a repository goes into a script any other way. */
export const quoted = (...words: readonly string[]): string =>
  words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");

/** A line of a script that sets variables. */
export const assigned = (values: Readonly<Record<string, string>>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${quoted(value)}`)
    .join(" ");
