import { statSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { normaliseText, verbatimText } from "@brunchkit/documents/internal/text";
import { readUserFile } from "@brunchkit/project/internal";

const HEAD_BYTES = 4096;
const HEADER = /^# Planned from (.+)\. Edit it freely;/m;

/**
 * The spec that `brunch plan` named at the top of a plan's file, if it is still there. It is to be hidden from agents,
 * so a folder counts only if it lies inside the repository.
 */
export function plannedFrom(planFile: string | undefined, root: string): string[] {
  // A pipe can be read only once.
  const content =
    planFile !== undefined && orNothing(() => statSync(planFile).isFile())
      ? readUserFile(planFile, HEAD_BYTES)
      : undefined;
  if (content === undefined || "code" in content) return [];
  const named = HEADER.exec(normaliseText(verbatimText(content)))?.[1];
  if (named === undefined) return [];
  const place = path.resolve(root, named);
  const stats = orNothing(() => statSync(place));
  return stats?.isFile() || (stats?.isDirectory() && place.startsWith(`${root}/`)) ? [place] : [];
}
