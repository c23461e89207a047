import { readNet } from "@brunchkit/cook";
import * as S from "effect/Schema";
import { capability } from "./capability.js";
import { latestRunId, whole } from "./fields.js";

const MOST_FRAMES = 1000;

export const NET_CAPABILITIES = {
  "run.net": capability({
    description:
      "Gives a run's net with all units folded into one subnet, and frames: what fired, and the marking after it. Frame 0 is the start.",
    input: S.Struct({
      runId: latestRunId,
      from: S.optional(whole(0, "The first frame's number. By default the frames are the last ones.")),
      limit: S.optional(whole(1, "How many frames: 100 by default, and no more than 1,000 are given.")),
    }),
    reads: true,
    run: ({ runId: run, from, limit }, { options }) =>
      readNet({ ...options, run, from, limit: limit && Math.min(limit, MOST_FRAMES) }),
  }),
};
