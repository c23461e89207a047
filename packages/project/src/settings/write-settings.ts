import { writeFileSync } from "node:fs";
import { yamlLines } from "@brunchkit/documents";
import { flowValue } from "@brunchkit/documents/internal";
import { replaceFile } from "@brunchkit/state-folder/internal";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";

/** Writes `brunch.yaml`. Without `replace`, it fails if the file is there. */
export function writeSettings(
  file: string,
  text: string,
  { replace, mode }: { readonly replace: boolean; readonly mode?: number | undefined },
): Effect.Effect<void, CookError> {
  const hint = "Check the folder's permissions, and the disk.";
  return Effect.try({
    try: () => (replace ? replaceFile(file, text, mode) : writeFileSync(file, text, { flag: "wx" })),
    catch: (error) => badEnvironment("unwritable-file", `Cannot write ${file}: ${(error as Error).message}`, hint),
  });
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
