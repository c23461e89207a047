export { chooseConfinement } from "./agents/confinement.js";
export { createAgents, outsideWorktrees, rolesFor, type AgentsByRole } from "./agents/create-agents.js";
export {
  DEFAULT_BUDGET,
  policyFindings,
  policyOf,
  resumedPolicy,
  type ProjectOptions,
  type RunChoices,
} from "./choices.js";
export {
  CookError,
  asCookError,
  asRunError,
  badEnvironment,
  badInput,
  cannotRecord,
  errorFinding,
  type FileFinding,
  type RunError,
} from "./cook-error.js";
export { type Check } from "./doctor/check.js";
export { doctor, type Checkup, type DoctorOptions } from "./doctor/doctor.js";
export { init, type InitOptions, type Initialised } from "./init/init.js";
export { survey, type PlanningAgent, type Survey, type SurveyOptions } from "./inspect-project.js";
export { findLocations, newRunId, type Locations } from "./locations.js";
export { findOrigin, halfDoneWarning, type Origin } from "./origin.js";
export { requireDiskSpace } from "./recipe/disk-space.js";
export { createGreenfield, removeUnbegun } from "./recipe/greenfield.js";
export {
  SURVEY_HINT,
  isRecipeFault,
  proveCommit,
  proveRecipe,
  soundSuite,
  type RecipeProof,
  unusable,
} from "./recipe/prove-recipe.js";
export { startingCommit } from "./recipe/starting-commit.js";
export { newFolder, type ProjectSetup, type VerifierParts, verifierIn, worktreeFolder } from "./recipe/worktrees.js";
export { defaultSettings, readSettings, requireSettings } from "./settings/read-settings.js";
export { configFolder, keyState, storeKey, type KeyState } from "./settings/stored-key.js";
export { REPORTS, asTyped, commandsOf } from "./stack/commands.js";
export { runnerOffers } from "./stack/first-runner.js";
export { freezeOf } from "./stack/freeze.js";
export { ignoredPaths } from "./stack/ignored-paths.js";
export { availableProfiles } from "./stack/projects.js";
export { chooseStack, leftOutWarnings, placeIn, stackAsRecorded, targetFiles } from "./stack/stack.js";
export { findSettings } from "./surveyor/find-settings.js";
export { type FindSettingsOptions, type FoundSettings, type SurveyStep } from "./surveyor/survey-options.js";
export { aborted, toPromise } from "./to-promise.js";
export { type Grant } from "./trust/grants.js";
export { distrust, trust, type Trust, type TrustOptions } from "./trust/trust.js";
export { giveTrust, notTrusted, requireTrust, untrusted } from "./trust/trusted.js";
export { readUserFile } from "./user-file.js";
