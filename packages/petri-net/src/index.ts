export { type Arc, type Marking, type Net, NetError, type Place, type Transition } from "./net.js";
export type { Entry, NetEvent } from "./net-event.js";
export { netJsonChunks } from "./net-json.js";
export { createScheduler, type Scheduler } from "./scheduler.js";
export type { Certificate, CertificateCheck, Holding, PlaceLabel } from "./proof/certificate.js";
export { checkCertificate } from "./proof/check-certificate.js";
