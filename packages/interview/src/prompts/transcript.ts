import { bullets, data } from "@brunchkit/agent-host/prompt";
import type { Chat } from "../chats/chats.js";
import type { Finding, Mention, Response, Turn } from "../chats/turn.js";
import { edgeLine, itemLine } from "./spec-text.js";

const ACTIONS = { accept: "[accepts]", next: "[wants to move on]", "speed-up": "[wants this sped up]" };

/** A chat as an agent reads it. Past the limit, its middle is left out. */
export const theTranscript = ({ turns, proposals }: Chat, maxBytes = 150_000): string =>
  data(
    "transcript",
    turns
      .map((turn, index) => {
        const state = "proposalId" in turn && proposals.find(({ proposalId }) => proposalId === turn.proposalId)?.state;
        return [turnText(turn, turns[index - 1], index >= turns.length - 3), state && `[its proposal is ${state}]`]
          .filter(Boolean)
          .join("\n");
      })
      .join("\n\n"),
    maxBytes,
  );

/** Sets that have been superseded are left out unless the turn `isRecent`. */
export function turnText(turn: Turn, before: Turn | undefined, isRecent = true): string {
  const heading = `Turn ${turn.number}, ${turn.kind === "response" ? "the person" : "the assistant"}${turn.phase ? ` (${turn.phase})` : ""}:`;
  const findings = "findings" in turn ? turn.findings.map(findingLine) : [];
  const mentions = ("mentions" in turn && turn.mentions?.map(mentionText)) || [];
  return [heading, ...findings, ...bodyOf(turn, before, isRecent), ...mentions].filter(Boolean).join("\n");
}

function bodyOf(turn: Turn, before: Turn | undefined, isRecent: boolean): string[] {
  switch (turn.kind) {
    case "response":
      return responseLines(turn, before);
    case "question":
      return [
        turn.text,
        ...turn.options.map(({ label, detail }, index) => `${index + 1}. ${label}${detail ? `: ${detail}` : ""}`),
      ];
    case "review":
      return [turn.text, ...(isRecent ? [...turn.items.map(itemLine), ...turn.edges.map(edgeLine)] : [])];
    case "candidates":
      return turn.candidates.flatMap(({ name, summary, diff }, index) => [
        `Candidate ${index + 1}, ${name}: ${summary}`,
        isRecent ? bullets(diff.items.flatMap(({ after }) => (after ? itemLine(after) : []))) : "",
      ]);
    default:
      return [turn.text];
  }
}

function responseLines({ text, option, action, comments = {} }: Response, before: Turn | undefined): string[] {
  const chosen = option !== undefined && before?.kind === "question" ? before.options[option - 1] : undefined;
  return [
    option === undefined ? "" : `[chooses ${option}] ${[chosen?.label, chosen?.detail].filter(Boolean).join("\n")}`,
    text,
    ...Object.entries(comments).map(([code, comment]) => `[on ${code}] ${comment}`),
    action ? ACTIONS[action] : "",
  ];
}

const findingLine = ({ text, file, url, provisional }: Finding): string =>
  `[found in ${file ?? url}${provisional ? ", provisional" : ""}] ${text}`;

export function mentionText({ code, version, snapshot }: Mention): string {
  if (!snapshot) return `[#${code} has been removed]`;
  const { item, edges, neighbours, leftOut } = snapshot;
  const lines = [
    itemLine(item),
    ...edges.map(edgeLine),
    ...neighbours.map(itemLine),
    ...(leftOut > 0 ? [`and ${leftOut} more relations`] : []),
  ];
  return `[#${code}, version ${version}]\n${bullets(lines)}`;
}
