export { clean, type CleanOptions, type Cleaned } from "./clean.js";
export { cook, type CookOptions } from "./cook.js";
export { land, type LandOptions, type LandResult } from "./land/land.js";
export { landingOutlook, type LandingOutlook } from "./land/outlook.js";
export { type Planning, type ProposeOptions } from "./propose/propose-options.js";
export { propose, type Proposal } from "./propose/propose.js";
export { rehearse, type RehearseOptions } from "./propose/rehearse.js";
export { previewResume, type ResumePreview } from "./resume/preview-resume.js";
export { type ResumeOptions } from "./resume/resume-options.js";
export { resume } from "./resume/resume.js";
export { runWorker } from "./run-worker.js";
export {
  CookError,
  DEFAULT_BUDGET,
  SURVEY_HINT,
  distrust,
  doctor,
  findSettings,
  init,
  isRecipeFault,
  keyState,
  notTrusted,
  storeKey,
  survey,
  trust,
  type Check,
  type Checkup,
  type DoctorOptions,
  type FileFinding,
  type FindSettingsOptions,
  type FoundSettings,
  type Grant,
  type InitOptions,
  type Initialised,
  type KeyState,
  type PlanningAgent,
  type RecipeProof,
  type Survey,
  type SurveyOptions,
  type SurveyStep,
  type Trust,
  type TrustOptions,
} from "@brunchkit/project";
export {
  type NetFrame,
  type Overview,
  type Progress,
  type RunNet,
  type RunPolicy,
  type RunSummary,
  type Timeline,
  type UnitSummary,
} from "@brunchkit/run-state";
export {
  answer,
  listRuns,
  readLogs,
  readNet,
  readOverview,
  readReport,
  readRun,
  readRuns,
  readTimeline,
  readUnit,
  requestStop,
  streamRun,
  type AnswerOptions,
  type AnswerReceipt,
  type LogEntry,
  type PlannedRun,
  type RunListing,
  type RunQuery,
  type RunStream,
  type UnitWithDiff,
} from "@brunchkit/run-store";
export {
  type Connect,
  type OrderHandler,
  type Reply,
  type SpendPermission,
  type SpendReport,
  type Ticket,
  type Transport,
  type WorkerEvent,
  type WorkerOptions,
} from "@brunchkit/workers";
