import type { WorkspaceEvent } from "@brunchkit/capabilities/http";
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { queries, refresh } from "./queries.js";

type Connection = "connecting" | "connected" | "lost";

const RETRY_MS = 1500;
const listeners = new Set<(event?: WorkspaceEvent) => void>();
let connection: Connection = "connecting";

/** Follows what the server says has changed, and connects again for as long as it takes. */
export function followEvents(): void {
  const source = new EventSource("events");
  source.addEventListener("open", () => {
    tell("connected");
    void queries.invalidateQueries();
  });
  source.addEventListener("error", () => {
    source.close();
    tell("lost");
    setTimeout(followEvents, RETRY_MS);
  });
  source.addEventListener("message", ({ data }: MessageEvent<string>) => {
    const event = JSON.parse(data) as WorkspaceEvent;
    if (event.type === "changed") void refresh(event.topic);
    for (const listener of listeners) listener(event);
  });
}

function tell(state: Connection): void {
  connection = state;
  for (const listener of listeners) listener();
}

const subscribe = (listener: (event?: WorkspaceEvent) => void): (() => void) => (
  listeners.add(listener),
  () => void listeners.delete(listener)
);

export const useConnection = (): Connection => useSyncExternalStore(subscribe, () => connection);

export function useWorkspaceEvents(onEvent: (event: WorkspaceEvent) => void): void {
  const latest = useEffectEvent(onEvent);
  useEffect(() => subscribe((event) => event && latest(event)), []);
}
