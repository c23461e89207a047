import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { badEnvironment, badInput, type CookError } from "../cook-error.js";
import { keyOf } from "../preflight/confine.js";
import { parseSettings, type Settings } from "../preflight/settings.js";
import type { Whereabouts } from "../preflight/whereabouts.js";
import { type Grant, grantsOf, isUsed, type Use } from "./grants.js";

/** The user's record of one repository. It is outside that, where neither a commit nor a confined command can write. */
const recordOf = (whereabouts: Whereabouts): string =>
  path.join(whereabouts.home, "trust", `${keyOf(whereabouts)}.json`);

type Seen = Pick<Grant, "key" | "value">;

const isAmong = (grants: readonly Seen[], { key, value }: Seen): boolean =>
  grants.some((each) => each.key === key && each.value === value);

const onRecord = <A>(whereabouts: Whereabouts, use: (file: string) => A): Effect.Effect<A, CookError> =>
  Effect.try({
    try: () => use(recordOf(whereabouts)),
    catch: (error) =>
      badEnvironment(
        "trust-unusable",
        `Cannot use ${recordOf(whereabouts)}, the record of what you have trusted: ${(error as Error).message}`,
        "Check that its folder can be written. `brunch trust --revoke` removes it.",
      ),
  });

const readRecord = (file: string): Seen[] =>
  existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as { grants: Seen[] }).grants.slice() : [];

/** The grants of some settings that come from the repository, and not from the user's own. */
export function repositoryGrants(whereabouts: Whereabouts, settings: Settings): Grant[] {
  const own = Either.match(parseSettings("", whereabouts), {
    onLeft: () => [],
    onRight: (each) => grantsOf(each, whereabouts, { asWritten: true }),
  });
  return grantsOf(settings, whereabouts).filter((grant) => !isAmong(own, grant));
}

/** The grants that the user has yet to see: all, or those of a `use`. A run has had its `approved` settings approved. */
export function untrusted(
  whereabouts: Whereabouts,
  settings: Settings,
  { use, approved }: { readonly use?: Use; readonly approved?: Settings } = {},
): Effect.Effect<Grant[], CookError> {
  return Effect.suspend(() => {
    const before = approved ? grantsOf(approved, whereabouts, { asWritten: true }) : [];
    const wanted = repositoryGrants(whereabouts, settings).filter(
      (grant) => !isAmong(before, grant) && (!use || isUsed(grant, settings, use)),
    );
    return wanted.length === 0
      ? Effect.succeed([])
      : Effect.map(onRecord(whereabouts, readRecord), (seen) => wanted.filter((grant) => !isAmong(seen, grant)));
  });
}

/** Fails if there are such grants. */
export const requireTrust = (...question: Parameters<typeof untrusted>): Effect.Effect<void, CookError> =>
  Effect.flatMap(untrusted(...question), (grants) =>
    grants.length === 0 ? Effect.void : Effect.fail(notTrusted(grants)),
  );

/** The refusal of a command that would have used these. */
export const notTrusted = (grants: readonly Grant[]): CookError =>
  badInput(
    "not-trusted",
    `brunch.yaml has settings that take effect only once you have seen them, so nothing was run:\n${grants
      .map(({ key, value }) => `  ${key}: ${JSON.stringify(value)}`)
      .join("\n")}`,
    "Run `brunch trust` to see what they allow, and to allow it.",
  );

/** Records that the user has seen these, and allows them. */
export function giveTrust(whereabouts: Whereabouts, grants: readonly Grant[]): Effect.Effect<void, CookError> {
  if (grants.length === 0) return Effect.void;
  return onRecord(whereabouts, (file) => {
    const seen = readRecord(file);
    const added = grants.filter((grant) => !isAmong(seen, grant)).map(({ key, value }) => ({ key, value }));
    const draft = `${file}.${randomBytes(4).toString("hex")}`;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(draft, `${JSON.stringify({ root: whereabouts.root, grants: [...seen, ...added] }, null, 2)}\n`);
    renameSync(draft, file);
  });
}

export const revokeTrust = (whereabouts: Whereabouts): Effect.Effect<void, CookError> =>
  onRecord(whereabouts, (file) => rmSync(file, { force: true }));
