export { probeApp } from "./probe-app.js";
export type { ProbeOptions, ProbeResult, ProbeSpec } from "./probe-spec.js";
export { probe } from "./probe.js";
