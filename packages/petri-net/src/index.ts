export { type Arc, type Marking, type Net, NetError, netJsonChunks, type Place, type Transition } from "./net.js";
export type { Certificate, CertificateCheck, Holding, PlaceLabel } from "./proof/certificate.js";
export { checkCertificate } from "./proof/check-certificate.js";
export { createScheduler, type Scheduler } from "./scheduler.js";
export type { Entry, NetEvent } from "./net-event.js";
