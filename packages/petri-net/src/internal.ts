// What Brunch's other packages use. Any release may change it.
export type { Entry, NetEvent } from "./net-event.js";
export { netJsonChunks } from "./net.js";
export { PNML_MAX_BYTES } from "./pnml/decode.js";
export type { CertificateCheck, Holding, PlaceLabel } from "./proof/certificate.js";
