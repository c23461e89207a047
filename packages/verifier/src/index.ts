export { viewCommit } from "./commit-view.js";
export type { VerifierOptions } from "./options.js";
export { openVerifier, type Verifier } from "./verifier.js";
