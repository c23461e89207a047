import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Workspace } from "@brunchkit/capabilities/workspace";
import type { Chat } from "@brunchkit/interview";

/** Whether a name is a stored spec's id. A file or a folder of that name comes first, as it does for `serve`. */
export const namesStoredSpec = (name: string): boolean => /^spec-\d+$/.test(name) && !existsSync(name);

/** The specs whose interviews are not finished, the one last spoken in first. */
export async function unfinishedInterviews(workspace: Workspace): Promise<string[]> {
  const { specs } = await workspace.call("spec.list", {});
  const chats = await Promise.all(
    specs.flatMap(({ specId, phase }) =>
      phase === null || phase === "done" ? [] : workspace.call("chat.getPrimary", { specId }),
    ),
  );
  const spokenAt = ({ turns }: Chat): number => turns.at(-1)?.at ?? 0;
  return chats
    .toReversed()
    .toSorted((one, other) => spokenAt(other) - spokenAt(one))
    .map(({ specId }) => specId);
}

/** The latest spec that was imported from a path, and whose interview is not finished or not begun. */
export async function importedFrom(workspace: Workspace, place: string): Promise<string | undefined> {
  const real = (file: string): string => (existsSync(file) ? realpathSync(file) : path.resolve(file));
  const { specs } = await workspace.call("spec.list", {});
  for (const { specId, phase } of specs.toReversed()) {
    if (phase === "done") continue;
    const { changesets } = await workspace.call("changeset.log", { specId });
    const source = /^imported from ([^]+)$/.exec(changesets.at(-1)?.cause ?? "")?.[1];
    if (source !== undefined && real(path.resolve(workspace.root, source)) === real(place)) return specId;
  }
  return undefined;
}
