import { lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { digestOf, replaceFile } from "@brunchkit/state-folder/internal";
import type { NewProject } from "./record.js";

/** A file of a spec that is not in the project's folder. Its path is from the folder that the spec is given there. */
export interface SpecCopy {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/**
 * Writes a spec under `specs/`, and gives each file's digest by its path. It replaces only an `earlier` copy that is as
 * Brunch left it. If anything else is in the way, the whole spec goes under `specs-2/`, and so on.
 */
export function copySpec(
  root: string,
  files: readonly SpecCopy[],
  earlier: NewProject["copies"],
): NewProject["copies"] {
  const isFree = (file: string, content: SpecCopy["content"]): boolean => {
    const steps = file.split("/");
    for (const index of steps.keys()) {
      const place = path.join(root, ...steps.slice(0, index + 1));
      const stats = lstatSync(place, { throwIfNoEntry: false });
      if (!stats) return true;
      if (index < steps.length - 1 ? !stats.isDirectory() : !stats.isFile()) return false;
    }
    const digest = orNothing(() => digestOf(readFileSync(path.join(root, file))));
    return digest !== undefined && (digest === digestOf(content) || digest === earlier[file]);
  };
  for (let number = 1; ; number += 1) {
    const folder = number === 1 ? "specs" : `specs-${number}`;
    const placed = files.map(({ path: name, content }) => ({ file: `${folder}/${name}`, content }));
    if (!placed.every(({ file, content }) => isFree(file, content))) continue;
    for (const { file, content } of placed) replaceFile(path.join(root, file), content);
    return Object.fromEntries(placed.map(({ file, content }) => [file, digestOf(content)]));
  }
}
