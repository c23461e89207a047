export type { AgentBench } from "./bench/agent-bench.js";
export { confinementOf } from "./bench/confinement.js";
export { Breakdown, InfraError, type Subject } from "./breakdown.js";
export type { GateCheck } from "./checks/gates.js";
export type { SuiteCheck, SuiteVerdict } from "./checks/suite.js";
export type { Checked } from "./checks/test-runs.js";
export { type CommitView, projectOf, viewCommit } from "./commit-view.js";
export type { CommandRecord, ConfinePolicy, Gate, Services, VerifierOptions } from "./options.js";
export { type Built, openVerifier, type Verifier } from "./verifier.js";
