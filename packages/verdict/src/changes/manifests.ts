import type { Manifest } from "@brunchkit/toolchain-profiles/internal";
import type { ChangedFile } from "./changed-file.js";
import type { Freeze } from "./freeze.js";

/** A dependency that was added, moved or dropped. */
export interface DependencyChange {
  readonly manifest: string;
  readonly name: string;
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

/** What a change did to one manifest. */
export interface ManifestChange {
  readonly parses: boolean;
  readonly dependencies: readonly DependencyChange[];
  /** The changed settings that decide how tests and gates run. */
  readonly guarded: readonly string[];
  /** Nothing but guarded settings changed, so putting the file back loses nothing else. */
  readonly onlyGuarded: boolean;
}

const EMPTY: Manifest = { dependencies: {}, guarded: {}, rest: "" };

export function manifestChange({ path, before, after }: ChangedFile, freeze: Freeze): ManifestChange {
  const read = (text: string | undefined): Manifest | undefined =>
    text === undefined ? EMPTY : freeze.readManifest(path, text);
  const old = read(before) ?? EMPTY;
  const current = read(after);
  if (!current) return { parses: false, dependencies: [], guarded: [], onlyGuarded: false };
  const dependencies = differences(old.dependencies, current.dependencies).map((each) => ({ manifest: path, ...each }));
  const guarded = differences(old.guarded, current.guarded).map(({ name }) => name);
  return {
    parses: true,
    dependencies,
    guarded,
    onlyGuarded: guarded.length > 0 && dependencies.length === 0 && old.rest === current.rest,
  };
}

function differences(
  before: Readonly<Record<string, string>>,
  after: Readonly<Record<string, string>>,
): Omit<DependencyChange, "manifest">[] {
  const old = new Map(Object.entries(before));
  const current = new Map(Object.entries(after));
  return [...new Set([...old.keys(), ...current.keys()])]
    .sort()
    .filter((name) => old.get(name) !== current.get(name))
    .map((name) => ({ name, from: old.get(name), to: current.get(name) }));
}
