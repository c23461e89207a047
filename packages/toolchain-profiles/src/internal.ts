// What Brunch's other packages use. Any release may change it.
export { sourcesOfChecks } from "./checks/check-sources.js";
export { type CheckSettings, findGates, type FoundGate } from "./checks/find-gates.js";
export { CUSTOM_PROFILE, customProfile, type CustomRunner } from "./custom/custom-profile.js";
export { type FirstRunner, firstRunners, testsIn, usualRunner } from "./first-runner/first-runner.js";
export { findHooks, hasCommitlint, programAsHook } from "./hooks/find-hooks.js";
export type { Hook } from "./hooks/hook.js";
export { hookSources } from "./hooks/hook-files.js";
export { findStagedChecks, type StagedCheck } from "./hooks/staged-checks.js";
export { at, parseObject, parseToml } from "./parsed-data.js";
export {
  type BuildCommand,
  type Invocation,
  type Manifest,
  type NewTest,
  PLACEHOLDER_CHECKOUT,
  type Project,
  type ProjectContext,
  type TestInvocation,
  type Toolchain,
} from "./profile.js";
export { DEFAULT_PROFILE, wantsText } from "./registry.js";
export { projectName, scaffoldOf } from "./scaffold.js";
export { quoted, unwrapped } from "./shell.js";
export type { Fault, TestCase, TestRun } from "./test-run.js";
