import { bullets, byteLength, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Item } from "@brunchkit/intent-graph";
import type { Need } from "../needs/needs.js";
import { itemLine } from "./spec-text.js";

/** A need with its item, and the other needs on that item. */
export interface InDoubt {
  readonly need: Need;
  readonly item: Item;
  readonly others: readonly Need[];
}

const MAX_BYTES = 24_000;

const change = ({ causedBy, before, after }: Need): string =>
  `${causedBy} said: ${before}\n${after === undefined ? `${causedBy} has been removed.` : `${causedBy} now says: ${after}`}`;

const textOf = ({ need, item, others }: InDoubt): string =>
  [
    `In doubt: ${itemLine(item)}`,
    `Relation between it and ${need.causedBy}: ${need.relation}`,
    change(need),
    ...others.map((other) => `Another change that bears on it:\n${change(other)}`),
  ].join("\n");

/** A verdict on words that were cut short could confirm what was not read, or rewrite an item without its middle. */
export const fitsWhole = (doubt: InDoubt): boolean => byteLength(textOf(doubt)) <= MAX_BYTES;

export const reconcilerPrompt = (doubts: readonly InDoubt[]): string =>
  paragraphs(
    "Items of a spec have changed, and the items that are related to them are in doubt. Each block below is one need: an item to look at again, and the change that it may no longer fit. Give each need one verdict, with its number as `need`.",
    bullets([
      "confirm: the item is still right, word for word. Say why in `reason`. The need then closes with nobody asked, so if you are unsure it is a question.",
      "edit: there is one obvious rewording, such as a number or a name that has changed. Give the item's whole new `content`, which must also fit any other change that is listed with it. The person reads your `reason`, and applies it in one step.",
      "question: it takes a judgement, or the item may no longer be wanted. Word the `question` for a person who sees nothing else.",
    ]),
    ...doubts.map((doubt) => data(`need ${doubt.need.needId}`, textOf(doubt), MAX_BYTES)),
  );
