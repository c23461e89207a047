export { type WorkerChoices, withWorkers } from "./choose-workers.js";
export { collect, leaveWorkers } from "./collect.js";
export { connectToWorkers, orWithoutWorkers, type WorkerConnection } from "./connection.js";
export { openDispatch, type Dispatch } from "./dispatch.js";
export {
  type Connect,
  type OrderHandler,
  type Reply,
  type SpendPermission,
  type SpendReport,
  type Ticket,
  type Transport,
} from "./transport.js";
export { serveOrders, type WorkerEvent, type WorkerOptions } from "./worker/serve-orders.js";
export { type StepParts, type StepRequest } from "./worker/worker-steps.js";
