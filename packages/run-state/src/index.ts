export { answerProblem, beginsWithFix, restartOf } from "./answers.js";
export { briefsOf, type Brief } from "./briefs.js";
export {
  JOURNAL_FORMAT,
  type Answer,
  type Answered,
  type Paused,
  type PlanRevised,
  type PlanSource,
  type RunEnded,
  type RunEvent,
  type RunStarted,
  type Spent,
} from "./events.js";
export {
  MAX_AGENT_CALLS,
  MAX_LOST_ORDERS,
  budgetHalt,
  haltIfStalled,
  haltsToReplan,
  maySpend,
  unitsToReopen,
} from "./halt-policy.js";
export { questionOf } from "./halts.js";
export { keptRef, tipRef, unitRef } from "./refs.js";
export { renderReport } from "./report/report.js";
export { skipsOf } from "./report/skips.js";
export { apply, compileOptionsOf, initialState, type RunState } from "./run-state.js";
export { ROLES, type Custom, type Role, type Settings } from "./settings.js";
export { staleUnits } from "./stale-units.js";
export {
  type Evidence,
  type Failure,
  type Halt,
  type ProbeEvidence,
  type ReviewFinding,
  type StepResult,
  type Work,
} from "./step-result.js";
export { needsApproval, type RunPolicy, type Terms, type Workers } from "./terms.js";
export { isSettled, type UnitState } from "./unit-state.js";
export { emptyHistory, remember, type RunReading } from "./views/history.js";
export { netFramesOf, type FrameRange, type NetFrame, type RunNet } from "./views/net-frames.js";
export { landedIn, overviewOf, titleOf, type Overview } from "./views/overview.js";
export { plainReplay } from "./views/plain-replay.js";
export { progressOf, type Progress } from "./views/progress.js";
export { summarize, type RunFacts, type RunSummary, type UnitSummary } from "./views/summary.js";
export { timelineOf, type Stretch, type Timeline } from "./views/timeline.js";
export { type UnitDetail, unitDetailOf } from "./views/unit-detail.js";
export { bootLine, clip, count, describeFinding, describeProbe, firstLine, oneLine, someOf } from "./wording.js";
