import path from "node:path";
import { yamlLines } from "@brunchkit/documents";
import { flowValue } from "@brunchkit/documents/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";

/** Writes `brunch.yaml`. A rename keeps the old file if the disk is full, and replaces a link and not what it leads to. */
export function writeSettings(
  file: string,
  text: string,
  { replace, mode }: { readonly replace: boolean; readonly mode?: number | undefined },
): Effect.Effect<void, CookError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (!replace) return yield* fs.writeFileString(file, text, { flag: "wx" });
    const folder = yield* fs.makeTempDirectoryScoped({ directory: path.dirname(file), prefix: ".brunch-init-" });
    const draft = path.join(folder, path.basename(file));
    yield* fs.writeFileString(draft, text, mode === undefined ? {} : { mode });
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

/** Text, or a list of words, as YAML on one line. */
export const onOneLine = (value: string | readonly string[]): string => flowValue(value, "phrases");

/** Settings as lines of YAML, with each command on one line. */
export const settingsLines = (settings: object): string[] =>
  yamlLines(settings, {
    quoting: "phrases",
    unfolded: true,
    inline: (value, key) =>
      key === undefined || (Array.isArray(value) && value.every((each) => typeof each !== "object")),
  });
