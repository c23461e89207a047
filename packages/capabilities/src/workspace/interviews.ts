import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { SpecStore } from "@brunchkit/interview";
import type { Chat } from "@brunchkit/interview/internal";

const IMPORTED = "imported from ";

/** The cause of an imported spec's first changeset, by which `importedFrom` knows it again. */
export const importCause = (root: string, specPath: string): string =>
  IMPORTED + (path.relative(root, specPath) || ".");

/** The specs whose interviews are begun and not finished, the one last spoken in first. */
export function unfinishedInterviews(store: SpecStore): string[] {
  const spokenAt = ({ turns }: Chat): number => turns.at(-1)?.at ?? 0;
  return store
    .listSpecs()
    .flatMap(({ specId }) => interviewOf(store, specId) ?? [])
    .filter((chat) => !isFinished(chat))
    .toReversed()
    .toSorted((one, other) => spokenAt(other) - spokenAt(one))
    .map(({ specId }) => specId);
}

/** The specs that were imported from a path, and whose interviews are not finished or not begun, the latest first. */
export function importedFrom(store: SpecStore, root: string, specPath: string): string[] {
  const real = (file: string): string => (existsSync(file) ? realpathSync(file) : file);
  function isFromPath(specId: string): boolean {
    const cause = store.readLedger(specId).at(-1)?.cause ?? "";
    return cause.startsWith(IMPORTED) && real(path.resolve(root, cause.slice(IMPORTED.length))) === real(specPath);
  }
  return store
    .listSpecs()
    .map(({ specId }) => specId)
    .filter((specId) => !isFinished(interviewOf(store, specId)) && isFromPath(specId))
    .toReversed();
}

/** The first words that were said of a spec. */
export const briefOf = (store: SpecStore, specId: string): string | undefined =>
  interviewOf(store, specId)?.turns.find((turn) => turn.kind === "response")?.text;

function interviewOf(store: SpecStore, specId: string): Chat | undefined {
  const head = store.listChats(specId).find(({ kind }) => kind === "interview");
  return head && store.readChat(head.chatId);
}

const isFinished = (chat: Chat | undefined): boolean => chat?.kind === "interview" && chat.phase === "done";
