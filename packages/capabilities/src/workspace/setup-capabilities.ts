import path from "node:path";
import { keyState, storeKey } from "@brunchkit/cook";
import * as S from "effect/Schema";
import { type Failure, failureOf } from "../adapters/failure.js";
import { capability } from "./capability.js";

export const SETUP_CAPABILITIES = {
  "agent.status": capability({
    description:
      "Says where the workspace is, whether an agent is set up, and where its key comes from. It spends nothing, so a key is not tried.",
    input: S.Struct({}),
    reads: true,
    async run(_, { root, options, desk }) {
      const agent = await desk().then(
        ({ agent: { label, scripted } }): { label?: string; scripted?: boolean; problem?: Failure } => ({
          label,
          scripted,
        }),
        (error: unknown) =>
          ({ problem: failureOf(error) }) as { label?: string; scripted?: boolean; problem?: Failure },
      );
      return { root, name: path.basename(root), ready: !agent.problem, ...agent, keys: keyState(options.env) };
    },
  }),

  "key.set": capability({
    description: "Keeps an Anthropic key in the user's config folder, or with null forgets it.",
    input: S.Struct({ key: S.NullOr(S.String) }),
    personal: true,
    run({ key }, { options, dismiss }) {
      storeKey(key, options.env);
      dismiss();
      return keyState(options.env);
    },
  }),
};
