import type { Manifest } from "@brunchkit/toolchain-profiles/internal";
import { diffLines } from "diff";

/** A changed manifest, and how to read one. */
interface ManifestVersions {
  readonly before: string;
  readonly after: string;
  readonly read: (text: string) => Manifest | undefined;
}

/**
 * A manifest as a branch has it, but with the base's settings for tests and gates. Each edit is undone unless that would
 * touch anything else, such as a new dependency. If the two cannot be parted, it is the base's manifest.
 */
export function withBaseSettings({ before, after, read }: ManifestVersions): string {
  const parts = editsBetween(spread(before), spread(after));
  const textOf = (): string => parts.map(({ now }) => now).join("");
  const othersOf = (manifest: Manifest | undefined): string =>
    JSON.stringify(manifest && [sorted(manifest.dependencies), manifest.rest]);
  const others = othersOf(read(after));
  for (const part of parts.filter(({ was, now }) => was !== now)) {
    const { now } = part;
    part.now = part.was;
    if (othersOf(read(textOf())) !== others) part.now = now;
  }
  const guardedIn = (text: string): string => JSON.stringify(sorted(read(text)?.guarded ?? {}));
  return guardedIn(textOf()) === guardedIn(before) ? textOf() : before;
}

const sorted = (record: Readonly<Record<string, string>>): string[] =>
  Object.entries(record)
    .map((entry) => entry.join("\0"))
    .sort();

/** Both texts in pieces, each of which is the same in both or is one edit. */
function editsBetween(before: string, after: string): { was: string; now: string }[] {
  const parts: { was: string; now: string }[] = [];
  let isEditing = false;
  for (const { value, added, removed } of diffLines(before, after)) {
    const part = (isEditing && (added || removed) ? parts.pop() : undefined) ?? { was: "", now: "" };
    parts.push({ was: part.was + (added ? "" : value), now: part.now + (removed ? "" : value) });
    isEditing = added || removed;
  }
  return parts;
}

/** JSON with a line for each value and each comma, so that neighbouring edits stay apart. Any other text as it is. */
function spread(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text.replace(/^\uFEFF/, "")), null, 2).replaceAll(",\n", "\n,\n");
  } catch {
    return text;
  }
}
