import { readLogs } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { safe, safeLine } from "../render/text.js";
import type { Session } from "../terminal/session.js";

export async function logs({ outColors }: Session, query: Parameters<typeof readLogs>[0]): Promise<Outcome> {
  const json = await readLogs(query);
  const entries = json.entries.map(
    ({ title, text }) => `${outColors.bold(`──── ${safeLine(title)}`)}\n${safe(text.trimEnd())}`,
  );
  const text = [...entries, ...(json.note === undefined ? [] : [json.note])].join("\n\n");
  return { exit: EXIT.done, json, text: text || `Nothing has been done for ${json.unit} yet.` };
}
