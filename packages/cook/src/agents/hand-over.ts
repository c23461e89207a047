import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import { clip, type Work } from "@brunchkit/run-state/internal";

export const HAND_OVER: ResultTool = {
  name: "hand_over",
  description: "Gives the commit message for your change, and notes for the person who will read it. Call it once.",
  inputSchema: {
    type: "object",
    properties: { commit: { type: "string" }, notes: { type: "array", items: { type: "string" } } },
    required: ["commit"],
    additionalProperties: false,
  },
  endsTask: false,
  record: (result, given) => ({ ...result, ...given }),
};

const MAX_NOTES = 20;

/** A unit's commit message and notes after one more turn. What the turn leaves out stays as it was. */
export function handedOver(work: Work, result: JsonObject | undefined): Pick<Work, "message" | "remarks"> {
  const { commit, notes } = result ?? {};
  const remarks = [notes].flat().filter(isText).slice(0, MAX_NOTES);
  return {
    message: isText(commit) ? clip(commit, 8000) : work.message,
    remarks: notes === undefined ? work.remarks : remarks.map((note) => clip(note, 2000)),
  };
}

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";
