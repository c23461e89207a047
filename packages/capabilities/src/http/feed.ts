import type { ServerResponse } from "node:http";
import type { Environment } from "@brunchkit/state-folder/internal";
import type { Topic } from "../capability.js";
import { watchWorkspace } from "./watch.js";

/** That something has changed and should be read again; a line of progress; or a reply as far as it has been written. */
export type WorkspaceEvent =
  | { readonly type: "changed"; readonly topic: Topic }
  | { readonly type: "news"; readonly text: string }
  | { readonly type: "draft"; readonly chatId: string; readonly text: string };

interface Feed {
  readonly send: (event: WorkspaceEvent) => void;
  readonly listen: (response: ServerResponse, root: string) => void;
}

const MAX_BACKLOG_BYTES = 1 << 20;

/** Server-sent events. None has to be kept: a page that connects reads everything afresh. */
export function openFeed(env: Environment | undefined): Feed {
  const listeners = new Set<ServerResponse>();
  let stopWatching: (() => void) | undefined;
  function send(event: WorkspaceEvent): void {
    for (const response of listeners) {
      if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy();
      else response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
  }
  return {
    send,
    listen(response, root) {
      stopWatching ??= watchWorkspace(root, env, (topic) => send({ type: "changed", topic }));
      response.writeHead(200, { "content-type": "text/event-stream" }).write("retry: 1000\n\n");
      listeners.add(response);
      response.once("close", () => {
        listeners.delete(response);
        if (listeners.size > 0) return;
        stopWatching?.();
        stopWatching = undefined;
      });
    },
  };
}
