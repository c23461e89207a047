import type { WorkspaceEvent } from "@brunchkit/capabilities/internal/http";
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { queries, refresh } from "./queries.js";

type Connection = "connecting" | "connected" | "lost";

/** What the tab that holds the stream tells the others. A new tab asks with `hello`. */
type Relayed =
  WorkspaceEvent | { readonly type: "connection"; readonly state: Connection } | { readonly type: "hello" };

const RETRY_MS = 1500;
const listeners = new Set<(event?: WorkspaceEvent) => void>();
let connection: Connection = "connecting";

/**
 * Follows what the server says has changed. A browser opens only six connections to a server, so with a stream each,
 * six tabs would leave none for calls. One tab holds the stream for all, and another takes over when it closes.
 */
export function followEvents(): void {
  const name = `events ${location.pathname}`;
  const tabs = new BroadcastChannel(name);
  const tell: (message: Relayed) => void = tabs.postMessage.bind(tabs);
  let isHolder = false;
  tabs.addEventListener("message", ({ data }: MessageEvent<Relayed>) => {
    if (data.type === "hello" && isHolder) tell({ type: "connection", state: connection });
    else take(data);
  });
  tell({ type: "hello" });
  void navigator.locks.request(name, () => {
    isHolder = true;
    stream((message) => {
      take(message);
      tell(message);
    });
    return new Promise(() => {});
  });
}

/** Connects again for as long as it takes. */
function stream(onMessage: (message: Relayed) => void): void {
  const source = new EventSource("events");
  onMessage({ type: "connection", state: connection === "lost" ? "lost" : "connecting" });
  source.addEventListener("open", () => onMessage({ type: "connection", state: "connected" }));
  source.addEventListener("error", () => {
    source.close();
    onMessage({ type: "connection", state: "lost" });
    setTimeout(stream, RETRY_MS, onMessage);
  });
  source.addEventListener("message", ({ data }: MessageEvent<string>) => onMessage(JSON.parse(data) as WorkspaceEvent));
}

function take(message: Relayed): void {
  if (message.type === "hello") return;
  if (message.type === "changed") void refresh(message.topic);
  if (message.type === "connection") {
    if (message.state === "connected" && connection !== "connected") void queries.invalidateQueries();
    connection = message.state;
  }
  for (const listener of listeners) listener(message.type === "connection" ? undefined : message);
}

function subscribe(listener: (event?: WorkspaceEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useConnection = (): Connection => useSyncExternalStore(subscribe, () => connection);

export function useWorkspaceEvents(onEvent: (event: WorkspaceEvent) => void): void {
  const latest = useEffectEvent(onEvent);
  useEffect(() => subscribe((event) => event && latest(event)), []);
}
