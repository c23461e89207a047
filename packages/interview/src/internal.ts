// What Brunch's other packages use. Any release may change it.
export { decode, jsonSchemaOf } from "./asking.js";
export type { Swept } from "./capture/sweep.js";
export type { Chat, ChatHead } from "./chats/chats.js";
export type { ReadyChat } from "./chats/ensure-ready.js";
export type { Submission } from "./chats/submit-response.js";
export type { Phase, Turn } from "./chats/turn.js";
export { OPENING } from "./interview/next-question.js";
export type { Applied, Changeset } from "./ledger/apply-changeset.js";
export { ChangeSchema } from "./ledger/change-schema.js";
export type { LedgerEntry } from "./ledger/history.js";
export type { Proposal } from "./ledger/proposals.js";
export type { Classified } from "./needs/classify-needs.js";
export type { Need } from "./needs/needs.js";
export { hasSpecStore } from "./spec-store.js";
export type { Planning, StaleSlice } from "./specs/plannings.js";
export type { SpecListing } from "./specs/stored-spec.js";
