export type { Listing } from "./listing.js";
export type { Fault, TestCase, TestRun } from "./test-run.js";
export type {
  BuildCommand,
  Gate,
  Invocation,
  Manifest,
  NewTest,
  Place,
  Profile,
  Project,
  RunnerOutput,
  ScriptRequest,
  TestInvocation,
  Toolchain,
} from "./profile.js";
export { PLACEHOLDER_CHECKOUT } from "./profile.js";
export { detectProfile, type Detection } from "./detect-profile.js";
export { DEFAULT_PROFILE, profiles, wantsText } from "./registry.js";
export { CUSTOM_PROFILE, customProfile, type CustomRunner } from "./custom/custom-profile.js";
export { quoted, unwrapped } from "./shell.js";
export { type CheckSettings, findGates, type FoundGate, type FoundGates } from "./checks/find-gates.js";
export { type CheckSources, sourcesOfChecks } from "./checks/check-sources.js";
export { type FirstRunner, firstRunners, testsIn, usualRunner } from "./first-runner/first-runner.js";
