export { PLAIN_PLACES, type PlainPlace, plainPlaceFinder } from "./petrinaut/plain-net.js";
export { type ProjectedRun, projectRun } from "./petrinaut/project-run.js";
export { type ProjectionOptions, toSdcpn } from "./petrinaut/projection.js";
