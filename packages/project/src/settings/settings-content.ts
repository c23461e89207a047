import { existsSync } from "node:fs";
import path from "node:path";
import * as Either from "effect/Either";
import { errorFinding, type FileFinding } from "../cook-error.js";
import { readUserFile } from "../user-file.js";

export const MAX_BYTES = 1 << 20;

/** The bytes of the `brunch.yaml` in a folder: none, if it has no such file. */
export function contentIn(folder: string): Either.Either<Uint8Array, readonly FileFinding[]> {
  const file = path.join(folder, "brunch.yaml");
  if (!existsSync(file) && existsSync(path.join(folder, "brunch.yml"))) {
    const message = `${folder} has a brunch.yml, which Brunch does not read.`;
    return Either.left([errorFinding("misnamed-settings", message, "Rename it brunch.yaml.")]);
  }
  const content = existsSync(file) ? readUserFile(file, MAX_BYTES) : new Uint8Array();
  return "code" in content ? Either.left([content]) : Either.right(content);
}
