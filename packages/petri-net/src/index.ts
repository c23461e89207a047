export { type Arc, type Marking, type Net, NetError, type Place, type Transition } from "./net.js";
export { netJsonChunks } from "./net-json.js";
export { createScheduler, type Scheduler } from "./scheduler.js";
