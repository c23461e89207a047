import type { OutputOf } from "../../api/call.js";

export type Spec = OutputOf<"spec.read">;
export type Status = OutputOf<"spec.getStatus">;
export type Need = Spec["needs"][number];
export type Edge = Spec["edges"][number];
export type Item = OutputOf<"item.read">["item"];
export type Chat = OutputOf<"chat.create">;
export type Proposal = Chat["proposals"][number];
export type Diff = Proposal["diff"];
export type Turn = Chat["turns"][number];
export type TurnOf<Kind extends Turn["kind"]> = Extract<Turn, { kind: Kind }>;
export type Phase = NonNullable<Status["phase"]>;
