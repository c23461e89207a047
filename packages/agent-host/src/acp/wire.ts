import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import type { OpenCommand } from "@brunchkit/sandbox/internal";
import * as Predicate from "effect/Predicate";
import { RECORDED_UPDATES } from "./turn-log.js";

/** A command's stdin and stdout as a stream of the protocol's messages. */
export interface Wire extends Stream {
  /** Whether the command has printed any message of the protocol. */
  readonly spoke: () => boolean;
}

/** A banner is forgiven. A program that prints this many lines and no message is not going to send one. */
const MAX_LEADING_JUNK = 1000;

/** The SDK's own framing drops a line that is not a message, which is often the only clue to what is wrong. */
export function wireTo(command: OpenCommand, onJunk: (line: string) => void): Wire {
  const lines = command.lines[Symbol.asyncIterator]();
  let spoke = false;
  let junkLines = 0;

  async function nextMessage(): Promise<AnyMessage | undefined> {
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      const message = messageIn(next.value);
      spoke ||= message !== undefined;
      if (message && !isUnrecordedUpdate(message)) return message;
      if (message) continue;
      onJunk(next.value);
      if (!spoke && ++junkLines >= MAX_LEADING_JUNK) break;
    }
    return undefined;
  }

  return {
    spoke: () => spoke,
    writable: new WritableStream({ write: (message) => command.send(JSON.stringify(message)) }),
    readable: new ReadableStream({
      async pull(controller) {
        const message = await nextMessage();
        if (message) controller.enqueue(message);
        else controller.close();
      },
    }),
  };
}

function messageIn(line: string): AnyMessage | undefined {
  const value = orNothing((): unknown => JSON.parse(line));
  return Predicate.isRecord(value) && value["jsonrpc"] === "2.0" ? (value as AnyMessage) : undefined;
}

/** The SDK complains on our own stderr of a kind of update that is newer than it is. */
function isUnrecordedUpdate(message: AnyMessage): boolean {
  if (!("method" in message) || message.method !== "session/update") return false;
  const update = Predicate.isRecord(message.params) ? message.params["update"] : undefined;
  return !Predicate.isRecord(update) || !RECORDED_UPDATES.has(update["sessionUpdate"]);
}
