import type { Plan } from "@brunchkit/plan-contract";

/** The paths in a plan's `writes` that are neither one of `files` nor a folder that holds one, each once. */
export function newPaths({ slices }: Plan, files: readonly string[]): string[] {
  const missing = new Set(slices.flatMap(({ writes }) => writes));
  for (const file of files)
    for (let end = file.length; end > 0; end = file.lastIndexOf("/", end - 1)) missing.delete(file.slice(0, end));
  return [...missing];
}
