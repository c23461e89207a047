export type { Agents } from "./asking.js";
export { reviewSpec } from "./review-spec.js";
export { SpecStoreError } from "./spec-store-error.js";
export { openSpecStore, type SpecStore } from "./spec-store.js";
