import { bullets, data } from "@brunchkit/agent-host/prompt";
import type { Diff } from "@brunchkit/intent-graph";
import type { Chat } from "../chats/chats.js";
import type { Finding, Mention, Response, Turn } from "../chats/turn.js";
import { edgeLine, itemLine } from "./spec-text.js";

const ACTIONS = { accept: "[accepts]", next: "[wants to move on]", "speed-up": "[wants this sped up]" };

const STATES = {
  open: "[proposed, and not yet decided]",
  stale: "[proposed, and not made: the spec has changed since]",
  accepted: "[proposed, and accepted]",
  rejected: "[proposed, and not made: the person did not accept it]",
};

/** A chat as an agent reads it. Past the limit, its middle is left out. */
export function theTranscript({ turns, proposals }: Chat, maxBytes = 150_000): string {
  const latestSet = turns.findLast(({ kind }) => kind === "review" || kind === "candidates");
  const texts = turns.map((turn, index) => {
    const proposal =
      "proposalId" in turn ? proposals.find(({ proposalId }) => proposalId === turn.proposalId) : undefined;
    const inFull = turn === latestSet && proposal?.state !== "accepted";
    return [
      turnText(turn, turns[index - 1], inFull),
      ...(proposal ? [STATES[proposal.state]] : []),
      ...(proposal && turn.kind === "reply" ? diffLines(proposal.diff) : []),
    ].join("\n");
  });
  return data("transcript", texts.join("\n\n"), maxBytes);
}

const diffLines = ({ items, linked, unlinked }: Diff): string[] => [
  ...items.map(({ code, after }) => (after ? itemLine(after) : `[removes ${code}]`)),
  ...linked.map(edgeLine),
  ...unlinked.map((edge) => `[unlinks ${edgeLine(edge)}]`),
];

/** A review's set, or a candidate's, is given only `inFull`: the rest are superseded, or are in the spec. */
export function turnText(turn: Turn, before: Turn | undefined, inFull = true): string {
  const heading = `Turn ${turn.number}, ${turn.kind === "response" ? "the person" : "the assistant"}${turn.phase ? ` (${turn.phase})` : ""}:`;
  const findings = "findings" in turn ? turn.findings.map(findingLine) : [];
  const mentions = ("mentions" in turn && turn.mentions?.map(mentionText)) || [];
  return [heading, ...findings, ...bodyOf(turn, before, inFull), ...mentions].filter(Boolean).join("\n");
}

function bodyOf(turn: Turn, before: Turn | undefined, inFull: boolean): string[] {
  switch (turn.kind) {
    case "response":
      return responseLines(turn, before);
    case "question":
      return [
        turn.text,
        ...turn.options.map(({ label, detail }, index) => `${index + 1}. ${label}${detail ? `: ${detail}` : ""}`),
      ];
    case "review":
      return [
        turn.text,
        ...(inFull
          ? [
              ...turn.items.map(itemLine),
              ...turn.edges.map(edgeLine),
              ...turn.removed.map(({ code }) => `[removes ${code}]`),
              ...turn.unlinked.map((edge) => `[unlinks ${edgeLine(edge)}]`),
            ]
          : []),
      ];
    case "candidates":
      return turn.candidates.flatMap(({ name, summary, diff }, index) => [
        `Candidate ${index + 1}, ${name}: ${summary}`,
        inFull ? bullets(diffLines(diff)) : "",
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
