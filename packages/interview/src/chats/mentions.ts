import { CODE_PREFIXES, snapshotOf } from "@brunchkit/intent-graph";
import { refusal } from "../spec-store-error.js";
import { storedGraph, versionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import type { Chat } from "./chats.js";
import type { Mention } from "./turn.js";

const MENTION = new RegExp(`(?<![\\w&/])#((?:${Object.values(CODE_PREFIXES).join("|")})[1-9]\\d*)\\b`, "g");
const MAX_MENTIONS = 20;

/**
 * Snapshots of the items that a text names for the first time, and of those named earlier that have changed since the
 * chat last saw them. Something like a code that was never given, such as the colour `#A10`, is only text.
 */
export function newMentions(db: Database, { specId, turns }: Chat, text = ""): Mention[] {
  const seen = new Map(
    turns.flatMap((turn) => ("mentions" in turn && turn.mentions) || []).map(({ code, version }) => [code, version]),
  );
  const named = new Set([...text.matchAll(MENTION)].map(([, code = ""]) => code));
  if (named.size > MAX_MENTIONS)
    throw refusal(
      "too-many-mentions",
      `The message names ${named.size} items, and the limit is ${MAX_MENTIONS}.`,
      "Name fewer.",
    );
  return [...new Set([...seen.keys(), ...named])].flatMap((code) => {
    const version = versionOf(db, specId, code);
    return version === (seen.get(code) ?? 0)
      ? []
      : { code, version, snapshot: snapshotOf(storedGraph(db, specId), code) };
  });
}
