import { createReadStream, existsSync } from "node:fs";
import path from "node:path";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { isHeld } from "../run/hold.js";
import { EVENTS_FILE } from "../run/names.js";

const POLL_MS = 100;

interface Frame {
  readonly event: string;
  readonly data: unknown;
}

const asEvent = ({ event, data }: Frame): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;

/** A run's frames from its start, following the file for as long as a process holds the run. Only its last ending is one. */
export async function* framesOf(folder: string, signal: AbortSignal): AsyncGenerator<string> {
  const file = path.join(folder, EVENTS_FILE);
  const cutOff: Frame = { event: "terminal", data: { state: "interrupted" } };
  const decoder = new StringDecoder();
  let [start, rest, terminal] = [0, "", cutOff];
  yield asEvent({ event: "status", data: { state: "running" } });
  for (let held = true; held; await sleep(held ? POLL_MS : 0, undefined, { signal })) {
    // Asked before reading, so that nothing written in between is missed.
    held = isHeld(folder);
    for await (const chunk of existsSync(file) ? (createReadStream(file, { start }) as AsyncIterable<Buffer>) : []) {
      start += chunk.length;
      const lines = decoder.write(chunk).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const frame of lines.flatMap(parse)) {
        terminal = frame.event === "terminal" ? frame : cutOff;
        if (frame !== terminal) yield asEvent(frame);
      }
    }
  }
  yield asEvent(terminal);
}

/** A process that died may have left half a line, to which the next one's first frame is joined. */
function parse(line: string): Frame[] {
  try {
    return [JSON.parse(line.slice(line.lastIndexOf('{"event":"'))) as Frame];
  } catch {
    return [];
  }
}
