import type { MessageHook } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import type { Drafts } from "./drafts.js";
import { withoutTrailers, withTrailers } from "./message-text.js";

/** A unit's drafts, and what it takes to try them. */
export interface MessageQuestion {
  readonly drafts: Drafts["texts"];
  readonly trailers: readonly string[];
  /** The repository's latest messages, which a hook that works can be expected to accept. */
  readonly recent: readonly string[];
}

/** A hook that did not pass a message, and what it said. */
interface Objection {
  readonly name: string;
  readonly output: string;
}

/** What the hooks made of a unit's drafts. */
export interface MessageVerdict {
  /** The first draft that passed, as the hooks left it, or else the best. It has none of Brunch's trailers. */
  readonly text: string;
  /** Why the best draft did not pass, if none did. */
  readonly refusal: Objection | undefined;
  /** The hooks for which no message can be blamed: they refuse `everything`, or whatever has Brunch's `trailers`. */
  readonly unfit: readonly Unfit[];
}

type Unfit = Objection & { readonly refuses: "everything" | "trailers" };

const USUAL_MESSAGES = ["chore: update the readme", "Update the readme"];

/** Tries drafts until every hook passes one. A refusal counts only from a hook that is seen to accept something. */
export function judgeMessage<E, R>(
  hooks: readonly MessageHook<E, R>[],
  { drafts, trailers, recent }: MessageQuestion,
): Effect.Effect<MessageVerdict, E, R> {
  const unfit = new Map<string, Unfit>();
  const fit = new Set<string>();

  const examine = ({ name, run }: MessageHook<E, R>): Effect.Effect<void, E, R> =>
    Effect.gen(function* () {
      let output = "";
      for (const control of [...recent.slice(0, 3).map(withoutTrailers), ...USUAL_MESSAGES]) {
        const bare = yield* run(`${control}\n`);
        output = bare.output;
        if (!bare.passed) continue;
        const whole = yield* run(withTrailers(control, trailers));
        if (whole.passed) fit.add(name);
        else unfit.set(name, { name, output: whole.output, refuses: "trailers" });
        return;
      }
      unfit.set(name, { name, output, refuses: "everything" });
    });

  /** The text as one hook leaves it, or that hook's objection. */
  const through = (hook: MessageHook<E, R>, text: string): Effect.Effect<string | Objection, E, R> =>
    Effect.gen(function* () {
      const refuses = unfit.get(hook.name)?.refuses;
      if (refuses === "everything") return text;
      const { passed, output, message } = yield* hook.run(refuses ? `${text}\n` : withTrailers(text, trailers));
      if (passed) return withoutTrailers(message) || text;
      if (refuses || fit.has(hook.name)) return { name: hook.name, output };
      yield* examine(hook);
      return fit.has(hook.name) ? { name: hook.name, output } : yield* through(hook, text);
    });

  return Effect.gen(function* () {
    let refusal: Objection | undefined;
    for (const draft of drafts) {
      let result: string | Objection = draft;
      for (const hook of hooks) if (typeof result === "string") result = yield* through(hook, result);
      if (typeof result === "string") return { text: result, refusal: undefined, unfit: [...unfit.values()] };
      refusal ??= result;
    }
    return { text: drafts[0], refusal, unfit: [...unfit.values()] };
  });
}
