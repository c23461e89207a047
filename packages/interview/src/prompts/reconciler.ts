import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Graph } from "@brunchkit/intent-graph";
import type { Need } from "../needs/needs.js";
import { itemLine } from "./spec-text.js";

const change = ({ causedBy, before, after }: Need): string =>
  `${causedBy} said: ${before}\n${after === undefined ? `${causedBy} has been removed.` : `${causedBy} now says: ${after}`}`;

export const reconcilerPrompt = (
  needs: readonly Need[],
  graph: Graph,
  needsOn: (code: string) => readonly Need[],
): string =>
  paragraphs(
    "Items of a spec have changed, and the items that are related to them are in doubt. Give each need one verdict.",
    bullets([
      "confirm: the item is still right, word for word. Nobody will see this, so if you are unsure it is a question.",
      "edit: there is one obvious rewording, such as a number or a name that has changed. Give the item's whole new `content`, which must also fit any other change that is listed with it. The person applies it in one step.",
      "question: it takes a judgement, or the item may no longer be wanted. Ask so that the question stands alone.",
    ]),
    ...needs.map((need) => {
      const item = graph.item(need.code);
      const others = needsOn(need.code).filter(({ needId }) => needId !== need.needId);
      const lines = [
        `In doubt: ${item ? itemLine(item) : need.code}`,
        `Relation: ${need.relation}`,
        change(need),
        ...others.map((other) => `Also: ${change(other)}`),
      ];
      return data(`need ${need.needId}`, lines.join("\n"), 24_000);
    }),
  );
