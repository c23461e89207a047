import type { Work } from "@brunchkit/run-state/internal";
import type { ChangedFile } from "@brunchkit/verdict/internal";
import type { RequestResult } from "../agents/request-result.js";

/** A turn of a request's test writer. */
export interface RequestTurn {
  readonly said: RequestResult;
  readonly changes: readonly Pick<ChangedFile, "path" | "kind">[];
  /** The unit's work before the turn. */
  readonly work: Pick<Work, "targets" | "noTest" | "cause" | "heldBack">;
  /** The targets and the files of held-back cases that were put to the writer. */
  readonly suggested: readonly string[];
  readonly offered: readonly string[];
  /** Tests have been seen to fail for the request, so it is too late to say that none can. */
  readonly wasRed: boolean;
  /** Why a path cannot be a target in the folder as the writer left it. */
  readonly problemOf: (path: string) => string | undefined;
  /** Whether the request's base has a file. */
  readonly isOld: (path: string) => boolean;
}

/** What a request is to be judged by. */
export interface Choice extends Pick<Work, "noTest" | "cause"> {
  readonly targets: readonly string[];
  /** The paths that count as held-back cases, if they were written. */
  readonly heldBack: readonly string[];
  /** What the writer asked for and was not given. */
  readonly refusals: readonly string[];
}

/** The targets of a request: those that its test writer names, or else those that it has written. */
export function chooseTargets(turn: RequestTurn): Choice {
  const { said, work, offered, wasRed, problemOf, isOld } = turn;
  const cause = said.cause ?? work.cause;
  const isSound = (path: string): boolean => problemOf(path) === undefined;
  const named = said.targets.filter(isSound);
  // An old file cannot be hidden from the code writer without hiding its old tests too.
  const further = [...new Set([...offered, ...said.heldBack.filter((path) => isSound(path) && !isOld(path))])];
  const written = turn.changes
    .filter(({ path, kind }) => kind !== "deleted" && isSound(path) && !further.includes(path))
    .map(({ path }) => path);

  const noTest = said.noTest ?? (written.length === 0 ? work.noTest : undefined);
  if (noTest !== undefined && named.length === 0 && !wasRed)
    return { targets: [], heldBack: [], noTest, cause, refusals: [] };

  const candidates = [named, (work.targets ?? []).filter(isSound), turn.suggested.filter(isSound), written];
  const targets = candidates.find((paths) => paths.length > 0) ?? turn.suggested;
  return {
    targets,
    heldBack: further.filter((path) => !targets.includes(path)),
    noTest: undefined,
    cause,
    refusals: [
      ...said.targets.filter((path) => !isSound(path)).map((path) => `${path} cannot be a target: ${problemOf(path)}`),
      ...(said.noTest !== undefined && wasRed
        ? ["Tests have already failed for this request, so `noTest` was not taken."]
        : []),
    ],
  };
}
