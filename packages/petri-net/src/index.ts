export { type Arc, type Marking, type Net, NetError, type Place, type Transition } from "./net.js";
export type { Certificate } from "./proof/certificate.js";
export { checkCertificate } from "./proof/check-certificate.js";
export { createScheduler, type Scheduler } from "./scheduler.js";
