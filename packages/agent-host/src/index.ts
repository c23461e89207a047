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
