import * as Effect from "effect/Effect";
import type { Git, GitError } from "./git.js";

/** An author or a committer. */
interface Person {
  readonly name: string;
  readonly email: string;
}

/** Whose name goes on a commit. `known` is false when git has none, and Brunch's stands in. */
export interface Identity {
  readonly author: Person;
  readonly committer: Person;
  readonly known: boolean;
}

const BRUNCH: Person = { name: "Brunch", email: "brunch@localhost" };

export const BRUNCH_IDENTITY: Identity = { author: BRUNCH, committer: BRUNCH, known: false };

/** The identity that the user has set. One that git would guess from the host's name does not count. */
export function userIdentity(git: Git): Effect.Effect<Identity, GitError> {
  const ask = (variable: string): Effect.Effect<Person | undefined, GitError> =>
    Effect.map(git(["-c", "user.useConfigOnly=true", "var", variable], { allow: [128] }), ({ stdout }) => {
      const [, name, email] = /^(.+) <(.*)> \d+/.exec(stdout) ?? [];
      return name === undefined || email === undefined ? undefined : { name, email };
    });
  return Effect.map(
    Effect.all([ask("GIT_AUTHOR_IDENT"), ask("GIT_COMMITTER_IDENT")], { concurrency: 2 }),
    ([author, committer]) => (author ? { author, committer: committer ?? author, known: true } : BRUNCH_IDENTITY),
  );
}

export const identityEnv = ({ author, committer }: Identity): Record<string, string> => ({
  GIT_AUTHOR_NAME: author.name,
  GIT_AUTHOR_EMAIL: author.email,
  GIT_COMMITTER_NAME: committer.name,
  GIT_COMMITTER_EMAIL: committer.email,
});
