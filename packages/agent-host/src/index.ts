export type { AgentOptions } from "./agent-options.js";
export {
  type Agent,
  type AgentEvent,
  type AgentOutcome,
  AgentSetupError,
  AgentSpecError,
  type AgentTask,
} from "./agent.js";
export { createAgent } from "./create-agent.js";
