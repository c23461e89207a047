import { linkSync, mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { badEnvironment, cannotRecord, CookError } from "@brunchkit/project/internal";
import { latestClaim, thisProcess } from "@brunchkit/state-folder/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/**
 * Takes a run for this process, until the scope closes. Each taker creates the next numbered claim, which only one can
 * do, so no stale lock is ever removed by two at once. A claim is given up by emptying it, which works on a full disk.
 */
export function holdRun(folder: string): Effect.Effect<void, CookError, Scope.Scope> {
  const claims = path.join(folder, "holders");
  const claim = (): string => {
    mkdirSync(claims, { recursive: true });
    const { number, holder } = latestClaim(folder);
    if (holder) throw held(`process ${holder.pid}`);
    const draft = path.join(claims, `.${process.pid}`);
    const file = path.join(claims, String(number + 1));
    try {
      rmSync(draft, { force: true });
      writeFileSync(draft, JSON.stringify(thisProcess()));
      linkSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
    return file;
  };
  const held = (by: string): CookError =>
    badEnvironment(
      "run-held",
      `The run ${path.basename(folder)} is running, held by ${by}.`,
      "Wait for it, or stop it. `brunch status` shows how it stands.",
    );
  const refusal = (error: unknown): CookError => {
    if (error instanceof CookError) return error;
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "EEXIST" && message.includes("link")
      ? held("another process")
      : cannotRecord(`Cannot write in ${folder}: ${message}`);
  };
  return Effect.asVoid(
    Effect.acquireRelease(Effect.try({ try: claim, catch: refusal }), (file) =>
      Effect.ignore(Effect.try(() => truncateSync(file))),
    ),
  );
}
