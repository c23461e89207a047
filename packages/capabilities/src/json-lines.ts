import { addAbortSignal } from "node:stream";
import { type Connection, type Failure, MAX_REQUEST_BYTES, type Reply, replyOf } from "./adapters/connection.js";
import { boundedLines, readRequest, type RequestLine } from "./adapters/request-line.js";
import { listCapabilities, type Workspace } from "./workspace.js";

export type { Connection, Failure };

/**
 * Serves one request on each line, in order. It resolves once the input has ended and the workspace has settled, or as
 * soon as the output is closed or the signal aborts. It closes the workspace, however it ends.
 */
export async function serveJsonLines(workspace: Workspace, { input, output, signal }: Connection): Promise<void> {
  // A write that fails says so to its callback.
  output.on("error", () => undefined);
  const stop = (): void => void workspace.close().catch(() => undefined);
  signal?.addEventListener("abort", stop);
  try {
    for await (const line of boundedLines(signal ? addAbortSignal(signal, input) : input, MAX_REQUEST_BYTES)) {
      if (signal?.aborted) return;
      const request = readRequest(line);
      if (!request) continue;
      const text = `${JSON.stringify({ id: request.id, ...(await replyTo(workspace, request, signal)) })}\n`;
      if (await new Promise((written) => output.write(text, written))) return;
    }
    await workspace.settled();
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    await workspace.close();
  }
}

async function replyTo(workspace: Workspace, request: RequestLine, signal: AbortSignal | undefined): Promise<Reply> {
  if ("error" in request) return { ok: false, error: request.error };
  if (request.capability === "capability.list")
    return { ok: true, output: { capabilities: listCapabilities(workspace) } };
  return replyOf(workspace.request(request.capability, request.input, signal), signal);
}
