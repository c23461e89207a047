import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { CallError, OutputOf } from "../../../api/call.js";
import { useRead } from "../../../api/queries.js";

export type Net = OutputOf<"run.net">;
export type Frame = Net["frames"][number];

export interface Replay {
  readonly query: UseQueryResult<Net, CallError>;
  /** The one that is asked for or, while that is on its way, the nearest. */
  readonly frame: Frame | undefined;
  readonly position: number;
  readonly isLive: boolean;
  readonly isPlaying: boolean;
  readonly seek: (position: number) => void;
  readonly togglePlay: () => void;
  readonly goLive: () => void;
}

const PAGE = 100;
const STEP_MS = 800;

/** Where in a run the net is shown. Only the page of frames around that is read. */
export function useReplay(runId: string): Replay {
  const [chosen, setChosen] = useState<number>();
  const [isPlaying, setPlaying] = useState(false);
  const page = chosen === undefined ? { limit: 1 } : { from: chosen - (chosen % PAGE), limit: PAGE };
  const query = useRead("run.net", { runId, ...page }, { placeholderData: keepPreviousData });
  const { frames = [], firings = 0 } = query.data ?? {};
  const position = chosen ?? firings;
  const frame = frames.findLast(({ number }) => number <= position) ?? frames[0];
  const isShown = frame?.number === position;
  const isAtEnd = position >= firings;
  function go(to: number | undefined, playing = false): void {
    setChosen(to);
    setPlaying(playing);
  }
  useEffect(() => {
    if (!isPlaying || !isShown) return undefined;
    const timer = setTimeout(() => go(isAtEnd ? undefined : position + 1, !isAtEnd), STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, isShown, isAtEnd, position]);
  return {
    query,
    frame,
    position,
    isLive: chosen === undefined,
    isPlaying,
    seek: (to) => go(to),
    togglePlay: () => (isPlaying ? go(position) : go(isAtEnd ? 0 : position, true)),
    goLive: () => go(undefined),
  };
}
