import type { OutputOf } from "../../api/call.js";

export type Checked = OutputOf<"plan.check">;
export type Valid = Extract<Checked, { ok: true }>;
