export {
  type Agent,
  type AgentEvent,
  type AgentOutcome,
  AgentSetupError,
  AgentSpecError,
  type AgentTask,
  type JsonObject,
  type ResultTool,
  type Usage,
} from "./agent.js";
export type { AgentOptions, LoopLimits, Price } from "./agent-options.js";
export { isBelowList } from "./anthropic/prices.js";
export { createAgent } from "./create-agent.js";
