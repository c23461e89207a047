import { cp, mkdir, mkdtemp, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CookError } from "@brunchkit/cook";
import { createRepository, findGit } from "@brunchkit/git-workspace";
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type { Outcome } from "../outcome.js";
import type { Session } from "../terminal/session.js";
import { type CookFlags, usageError } from "./cook.js";
import { serveCommand } from "./serve.js";

/** The build puts the example beside the bundle. */
const EXAMPLE = fileURLToPath(new URL("demo", import.meta.url));

export async function demo(session: Session, given: string | undefined, flags: CookFlags): Promise<Outcome> {
  const dir =
    given === undefined ? await mkdtemp(path.join(tmpdir(), "brunch-demo-")) : await emptyFolder(path.resolve(given));
  const created = await findGit(process.env).pipe(
    Effect.tap(() => Effect.promise(() => cp(path.join(EXAMPLE, "app"), dir, { recursive: true }))),
    Effect.flatMap((git) => createRepository(git, dir, "Start the link shortener\n")),
    Effect.provide(NodeFileSystem.layer),
    Effect.either,
    Effect.runPromise,
  );
  if (Either.isLeft(created)) {
    throw new CookError("environment", [
      { code: "git-unusable", severity: "error", message: created.left.message, hint: "Install git 2.38 or later." },
    ]);
  }
  const agent = `script:${path.join(EXAMPLE, "agent/script.yaml")}`;
  return serveCommand(session, path.join(dir, "specs/001-short-links"), { ...flags, agent }, dir);
}

async function emptyFolder(dir: string): Promise<string> {
  const hint = "Name a new or empty folder, or none for a temporary one.";
  const names = await mkdir(dir, { recursive: true }).then(
    () => readdir(dir),
    (error: Error) => Promise.reject(usageError("bad-folder", `Cannot make the folder ${dir}: ${error.message}`, hint)),
  );
  if (names.length > 0) throw usageError("folder-not-empty", `${dir} is not empty.`, hint);
  return dir;
}
