import type { Manifest } from "../profile.js";

/** What to look for in a manifest that is a program, and so cannot be read as data. Each pattern has the flag `g`. */
export interface ManifestPatterns {
  /** A dependency, with the groups `name` and `version`. */
  readonly dependency: RegExp;
  /** A name for messages, to the statements that decide how tests and gates run. */
  readonly guarded: Readonly<Record<string, RegExp>>;
}

/** Reads a manifest whose comments start with `#` by the statements in it that match. */
export function readListed(text: string, { dependency, guarded }: ManifestPatterns): Manifest {
  const code = text.replace(/(^|\s)#(?!\{).*/g, "");
  const squeezed = (part = ""): string => part.replace(/\s+/g, " ").trim();
  const dependencies = [...code.matchAll(dependency)].map(
    ({ groups }) => [groups?.name ?? "", squeezed(groups?.version?.replace(/["']/g, ""))] as const,
  );
  const settings = Object.entries(guarded)
    .map(([name, pattern]) => [name, squeezed(code.match(pattern)?.join("\n"))] as const)
    .filter(([, found]) => found !== "");
  return {
    dependencies: Object.fromEntries(dependencies),
    guarded: Object.fromEntries(settings),
    rest: squeezed(Object.values(guarded).reduce((rest, pattern) => rest.replace(pattern, ""), code)),
  };
}
