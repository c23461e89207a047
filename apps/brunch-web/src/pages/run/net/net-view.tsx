import "./net.css";
import type { ReactNode } from "react";
import { Loaded } from "../../../parts/states.js";
import { counted } from "../../../parts/wording.js";
import { NetDrawing } from "./net-drawing.js";
import { type Frame, type Net, type Replay, useReplay } from "./use-replay.js";

/** A run's net with its tokens moving, as it goes on or from any earlier firing. */
export function NetView({ runId }: { readonly runId: string }): ReactNode {
  const replay = useReplay(runId);
  const { frame } = replay;
  return (
    <Loaded query={replay.query}>
      {(net) =>
        frame && (
          <div className="stack">
            <Scrubber replay={replay} firings={net.firings} />
            <p className="net-firing" role="status" aria-live={replay.isPlaying || replay.isLive ? "off" : "polite"}>
              <time className="muted" dateTime={new Date(frame.at).toISOString()}>
                {new Date(frame.at).toLocaleTimeString()}
              </time>{" "}
              {frame.unit !== null && <strong>{frame.unit === "run" ? "The final check" : frame.unit}</strong>}{" "}
              <span>{moveOf(net, frame)}</span> <span className="muted">{frame.what}.</span>
            </p>
            <NetDrawing net={net} frame={frame} />
            <p className="muted small">
              A circle is a place, with its count of tokens; a bar is a transition. The tokens are{" "}
              {counted(net.units.slices, "slice")}, {counted(net.units.epics, "epic")} and the final check, and the
              agents that they borrow. Retry budgets, file locks and dependencies are not drawn.
              {net.status === "interrupted" && " The run was interrupted, so nothing moves until it is resumed."}
            </p>
            <MarkingTable net={net} frame={frame} />
          </div>
        )
      }
    </Loaded>
  );
}

function moveOf({ places, transitions }: Net, frame: Frame): string {
  const fired = transitions.find(({ id }) => id === frame.transition);
  if (!fired) return "";
  const [from, to] = [fired.from, fired.to].map((id) => places.find((place) => place.id === id)?.label);
  if (from && to) return `${from} → ${to}`;
  if (from || to) return from ? "left the plan" : "joined the plan";
  return `The pool ${fired.pool > 0 ? "gained" : "lost"} ${counted(Math.abs(fired.pool), "agent")}`;
}

const MarkingTable = ({ net, frame }: { readonly net: Net; readonly frame: Frame }): ReactNode => (
  <details>
    <summary>The marking as a table</summary>
    <table className="net-table" aria-label="Marking">
      <thead>
        <tr>
          <th scope="col">Place</th>
          <th scope="col">Tokens</th>
        </tr>
      </thead>
      <tbody>
        {net.places.map(({ id, label }, index) => (
          <tr key={id}>
            <th scope="row">{label}</th>
            <td>{frame.marking[index]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </details>
);

function Scrubber({ replay, firings }: { readonly replay: Replay; readonly firings: number }): ReactNode {
  const { position, isLive, isPlaying } = replay;
  const progress = `${position.toLocaleString("en")} of ${firings.toLocaleString("en")}`;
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
          aria-valuetext={progress}
          onChange={({ target }) => replay.seek(target.valueAsNumber)}
        />
      </label>
      <span className="muted small">{progress}</span>
      <button type="button" aria-pressed={isLive} onClick={isLive ? () => replay.seek(position) : replay.goLive}>
        Live
      </button>
    </div>
  );
}
