import type { IncomingMessage, ServerResponse } from "node:http";
import { MAX_REQUEST_BYTES } from "../adapters/connection.js";
import { failureOf } from "../adapters/failure.js";
import { badInput } from "../capability-error.js";
import type { Workspace, WorkspaceOptions } from "../workspace.js";

/** A page that is reloaded asks these again, and should wait for the answer that is being paid for. */
const SHARED = new Set(["chat.ensureReady", "need.classify", "spec.review"]);

/** Answers as `brunch agent` does, with no id. A call goes on if its page is closed. */
export function callHandler(
  workspace: Workspace,
  { signal }: WorkspaceOptions,
): (name: string, request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const inFlight = new Map<string, Promise<object>>();
  function perform(name: string, input: unknown): Promise<object> {
    if (!SHARED.has(name)) return workspace.request(name, input);
    const key = JSON.stringify([name, input]);
    const call = inFlight.get(key) ?? workspace.request(name, input).finally(() => inFlight.delete(key));
    inFlight.set(key, call);
    return call;
  }
  return async (name, request, response) => {
    const reply = await inputOf(request)
      .then((input) => perform(name, input))
      .then(
        (output) => ({ ok: true, output }),
        (error: unknown) => ({ ok: false, error: failureOf(error, signal) }),
      );
    response.writeHead(200, { "content-type": "application/json; charset=utf-8" }).end(JSON.stringify(reply));
  };
}

async function inputOf(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>)
    if ((size += chunk.length) <= MAX_REQUEST_BYTES) chunks.push(chunk);
  if (size > MAX_REQUEST_BYTES)
    throw badInput("too-large", `The request is over ${MAX_REQUEST_BYTES >> 20} MiB.`, "Send less at once.");
  try {
    return size === 0 ? {} : JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw badInput(
      "bad-json",
      `The request is not JSON: ${(error as Error).message}`,
      "Send the capability's input as one JSON object.",
    );
  }
}
