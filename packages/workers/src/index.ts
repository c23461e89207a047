export { DEFAULT_TASK_QUEUE } from "./choose-workers.js";
export type { Connect, Transport } from "./transport.js";
