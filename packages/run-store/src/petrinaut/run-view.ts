import type { JournalError } from "@brunchkit/interpreter/internal";
import type { Compiled } from "@brunchkit/net-compiler";
import { type ProjectedRun, projectRun, toSdcpn } from "@brunchkit/net-compiler/internal/petrinaut";
import type { NetEvent } from "@brunchkit/petri-net/internal";
import type { RunEnded } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import type { Recorder } from "../recorder.js";

/** Writes a run as Petrinaut sees it. The stream only reads these files, so it can never hold the run up. */
export interface RunView {
  /** Begins a segment, with its own net. */
  readonly open: (compiled: Compiled) => Effect.Effect<void, JournalError>;
  readonly fired: (events: readonly NetEvent[]) => Effect.Effect<void>;
  readonly ended: (ended: RunEnded) => Effect.Effect<void>;
}

export function createRunView({ state, log, put }: Recorder): RunView {
  let projection: ProjectedRun | undefined;
  const write = (frames: readonly { event: string; data: object }[]): Effect.Effect<void> =>
    frames.length === 0 ? Effect.void : log(EVENTS_FILE, frames.map((frame) => `${JSON.stringify(frame)}\n`).join(""));
  return {
    open({ net, units }) {
      const { plan, policy, runId } = state.started;
      const options = { ...policy.petrinaut, units, title: plan.spec?.title ?? `Brunch run ${runId}` };
      projection = projectRun(net, options);
      const { definition, initialState } = projection;
      return Effect.all(
        [
          put("net.sdcpn.json", [`${JSON.stringify(toSdcpn(net, options))}\n`]),
          write([
            { event: "definition", data: definition },
            { event: "initial_state", data: initialState },
          ]),
        ],
        { discard: true },
      );
    },
    fired: (events) =>
      write(
        events.flatMap(({ transition }) => {
          const data = projection?.firing(transition, state.at);
          return data ? { event: "transition_firing", data } : [];
        }),
      ),
    ended({ status, problem }) {
      const halted = [...state.units.values()].find(({ halt }) => halt);
      return write(
        projection?.ending(status, problem ?? (halted && `${halted.id}: ${halted.halt?.reason}`), state.at) ?? [],
      );
    },
  };
}

/** The file, in a run's folder, of the frames that Petrinaut's live view reads. */
export const EVENTS_FILE = "petrinaut-events.jsonl";
