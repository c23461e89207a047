import { type Change, CODE_PREFIXES, RELATION_POLICY } from "@brunchkit/intent-graph";
import type { ItemKind, Relation } from "@brunchkit/intent-graph/internal";
import * as S from "effect/Schema";

export const Kind = S.Literal(...(Object.keys(CODE_PREFIXES) as ItemKind[]));
export const Ends = {
  from: S.String,
  relation: S.Literal(...(Object.keys(RELATION_POLICY) as Relation[])),
  to: S.String,
};
export const Basis = S.Literal("stated", "inferred");
export const Details = {
  checkability: S.optional(S.Literal("automated", "manual", "unclear")),
  polarity: S.optional(S.Literal("positive", "negative")),
};

const quote = S.optional(S.String);

/** A change as a caller or an agent gives it. Where an item came from is for Brunch to say. */
export const ChangeSchema: S.Schema<Change> = S.Union(
  S.Struct({ op: S.Literal("add"), kind: Kind, content: S.String, ref: S.optional(S.String), quote, ...Details }),
  S.Struct({
    op: S.Literal("edit"),
    code: S.String,
    content: S.optional(S.String),
    done: S.optional(S.Boolean),
    quote,
    ...Details,
  }),
  S.Struct({ op: S.Literal("remove"), code: S.String }),
  S.Struct({ op: S.Literal("link"), ...Ends, basis: S.optional(Basis), quote }),
  S.Struct({ op: S.Literal("unlink"), ...Ends }),
);
