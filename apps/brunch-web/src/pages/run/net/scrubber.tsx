import type { ReactNode } from "react";
import type { Replay } from "./use-replay.js";

export function Scrubber({ replay, firings }: { readonly replay: Replay; readonly firings: number }): ReactNode {
  const { position, isLive, isPlaying } = replay;
  const place = `${position.toLocaleString("en")} of ${firings.toLocaleString("en")}`;
  return (
    <div className="net-scrubber">
      <button type="button" disabled={firings === 0} onClick={replay.togglePlay}>
        {isPlaying ? "Pause" : "Play"}
      </button>
      <label>
        <span className="muted">Firing</span>
        <input
          type="range"
          min={0}
          max={firings}
          value={position}
          aria-valuetext={place}
          onChange={({ target }) => replay.seek(target.valueAsNumber)}
        />
      </label>
      <span className="muted small">{place}</span>
      <button type="button" aria-pressed={isLive} onClick={isLive ? () => replay.seek(position) : replay.goLive}>
        Live
      </button>
    </div>
  );
}
