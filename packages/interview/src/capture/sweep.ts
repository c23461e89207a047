import { diffOf } from "@brunchkit/intent-graph";
import { type Agents, put } from "../asking.js";
import { type Chat, readChat } from "../chats/chats.js";
import { type Scene, sceneOf } from "../chats/scene.js";
import { wordsAt } from "../chats/turn.js";
import { applyChangeset } from "../ledger/apply-changeset.js";
import { observerPrompt } from "../prompts/observer.js";
import { refusal, SpecStoreError } from "../spec-store-error.js";
import { revisionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import { Observation, observationFaults, readingOf } from "./observation.js";

/** Turns of an interview, both ends included. By default all of them. */
export interface SweepRange {
  readonly chatId: string;
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

/** What was drawn from one of a person's turns. */
export interface Capture {
  readonly turn: number;
  readonly codes: readonly string[];
  /** What the observer thought of, and found too little support for. */
  readonly abstained: readonly string[];
}

/** The captures of a range, which are the same however often it is swept. */
export interface Swept {
  readonly revision: number;
  readonly captures: readonly Capture[];
}

const MAX_TRIES = 3;

/** So many of the longest turns fit in one prompt. */
const TURNS_AT_ONCE = 3;

/** Has the observer read the turns of a range that it has not read. All that it finds is one changeset, or nothing is kept. */
export async function sweep(
  db: Database,
  { chatId, from = 1, to = Infinity }: SweepRange,
  agents: Agents,
): Promise<Swept> {
  const inRange = (number: number): boolean => number >= from && number <= to;
  for (let tries = 1; ; tries += 1) {
    const scene = sceneOf(db, chatId);
    if (scene.chat.kind !== "interview")
      throw refusal(
        "not-an-interview",
        `${chatId} is a side chat, and only an interview is swept.`,
        "A side chat changes the spec through its proposals.",
      );
    const numbers = unswept(db, scene.chat).filter(inRange);
    if (numbers.length === 0)
      return db.read(() => ({
        revision: revisionOf(db, scene.spec.specId),
        captures: capturesOf(db, chatId).filter(({ turn }) => inRange(turn)),
      }));
    const observation = await put(agents, {
      role: "observer",
      unit: `turn-${numbers.at(-1)}`,
      prompt: observerPrompt(scene, numbers),
      tool: "submit_observation",
      shape: Observation,
      faults: (answer) => observationFaults(scene, numbers, answer),
    });
    try {
      db.write(() => keep(db, { scene, numbers, observation }));
    } catch (error) {
      if (tries >= MAX_TRIES || !(error instanceof SpecStoreError && error.code === "stale-revision")) throw error;
    }
  }
}

/** Sweeps all that is left of an interview, a few turns at a time. */
export async function catchUp(db: Database, chatId: string, agents: Agents): Promise<void> {
  const left = unswept(db, readChat(db, chatId));
  for (let start = 0; start < left.length; start += TURNS_AT_ONCE)
    await sweep(db, { chatId, from: left[start], to: left.slice(start, start + TURNS_AT_ONCE).at(-1) }, agents);
}

const capturesOf = (db: Database, chatId: string): Capture[] =>
  db.read(() => db.bodies<Capture>("SELECT body FROM capture WHERE chat = ? ORDER BY turn", chatId));

/** What is said of a review or of candidates is not swept: it changes the graph only through what is accepted next. */
function unswept(db: Database, { chatId, turns }: Chat): number[] {
  const swept = new Set(capturesOf(db, chatId).map(({ turn }) => turn));
  return turns
    .map(({ number }) => number)
    .filter(
      (number) =>
        !swept.has(number) &&
        wordsAt(turns, number).trim() !== "" &&
        !["review", "candidates"].includes(turns[number - 2]?.kind ?? ""),
    );
}

function keep(
  db: Database,
  { scene, numbers, observation }: { scene: Scene; numbers: readonly number[]; observation: Observation },
): void {
  const { chat, spec, graph } = scene;
  // Another process has swept some of these in the meantime.
  if (capturesOf(db, chat.chatId).some(({ turn }) => numbers.includes(turn))) return;
  const { changes, taken, abstained } = readingOf(scene, observation);
  const cause = `${chat.chatId}, ${numbers.length > 1 ? "turns" : "turn"} ${numbers.join(", ")}`;
  if (changes.length > 0)
    applyChangeset(db, { specId: spec.specId, baseRevision: spec.revision, changes, author: "observer", cause });
  const tried = diffOf(graph, changes, { file: chat.chatId, line: 1 });
  const codeOf = (name: string): string => (tried.ok && tried.codes.get(name)) || name;
  for (const turn of numbers) {
    const capture: Capture = {
      turn,
      codes: [...new Set(taken.filter((each) => each.turn === turn).map(({ name }) => codeOf(name)))],
      abstained: abstained.filter((each) => each.turn === turn).map(({ content }) => content),
    };
    db.run("INSERT INTO capture VALUES (?, ?, ?)", chat.chatId, turn, JSON.stringify(capture));
  }
}
