import { lstatSync } from "node:fs";
import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { badEnvironment, badInput, type CookError } from "../cook-error.js";
import type { CookOptions } from "../cook-options.js";
import type { Proposal } from "../preflight/proposal.js";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { toPromise } from "../to-promise.js";
import { detect } from "./detect.js";
import { readCheckout } from "./read-checkout.js";
import { settingsText } from "./settings-text.js";

/** Where to write. `force` replaces a `brunch.yaml` that is there. */
export type InitOptions = Pick<CookOptions, "dir" | "env"> & { readonly force?: boolean | undefined };

/** The file that was written, and what it says was detected. */
export interface Initialised {
  readonly file: string;
  readonly replaced: boolean;
  /** A root is from the repository's, and `evidence` is what gave the profile away. */
  readonly projects: readonly { readonly root: string; readonly profile: string; readonly evidence: string }[];
  readonly commands: Proposal["commands"];
  /** Environment files that git ignores, and that a worktree therefore lacks. */
  readonly copy: readonly string[];
  /** What could not be decided, or needs a look. */
  readonly warnings: readonly string[];
}

/** Writes a `brunch.yaml` that shows what is detected, all in comments. It runs none of the project's commands. */
export function init(options: InitOptions = {}): Promise<Initialised> {
  return Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(options.dir, options.env ?? process.env);
    const file = path.join(whereabouts.root, "brunch.yaml");
    const replaced = yield* makeWay(file, options.force ?? false);
    const checkout = yield* Effect.mapError(readCheckout(whereabouts), ({ message }) =>
      badEnvironment("git-failed", message),
    );
    const detected = detect(checkout);
    yield* write(file, settingsText(detected), replaced);
    const { projects, commands, copy, warnings } = detected;
    return { file, replaced, projects, commands, copy, warnings };
  }).pipe((written) => toPromise(written));
}

/** Whether there is a file to replace. */
function makeWay(file: string, force: boolean): Effect.Effect<boolean, CookError> {
  const found = lstatSync(file, { throwIfNoEntry: false });
  const misnamed = file.replace(/yaml$/, "yml");
  if (found?.isDirectory()) return Effect.fail(badInput("file-exists", `${file} is a folder.`, "Move it away."));
  if (found && !force) {
    return Effect.fail(badInput("file-exists", `${file} is already there.`, "Edit it, or replace it with --force."));
  }
  // A new file would silence the error that tells its owner that those settings are not read.
  if (!found && lstatSync(misnamed, { throwIfNoEntry: false })) {
    const message = `There is a ${misnamed}, which Brunch does not read.`;
    return Effect.fail(badInput("misnamed-settings", message, "Rename it brunch.yaml, or remove it."));
  }
  return Effect.succeed(found !== undefined);
}

/** A rename keeps the old file if the disk is full, and replaces a link and not what it leads to. */
function write(file: string, text: string, replace: boolean): Effect.Effect<void, CookError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (!replace) return yield* fs.writeFileString(file, text, { flag: "wx" });
    const folder = yield* fs.makeTempDirectoryScoped({ directory: path.dirname(file), prefix: ".brunch-init-" });
    const draft = path.join(folder, path.basename(file));
    yield* fs.writeFileString(draft, text);
    yield* fs.rename(draft, file);
  }).pipe(
    Effect.scoped,
    Effect.mapError(({ message }) =>
      badEnvironment(
        "unwritable-file",
        `Cannot write ${file}: ${message}`,
        "Check the folder's permissions, and the disk.",
      ),
    ),
  );
}
