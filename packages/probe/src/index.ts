export { probe, probeApp } from "./probe-app.js";
export type { ProbeOptions, ProbeResult, ProbeSpec } from "./probe-spec.js";
