export {
  type Firing,
  type Frame,
  type ProjectedRun,
  projectRun,
  type ProjectRunOptions,
} from "./petrinaut/project-run.js";
export { type Definition, type ProjectionOptions, toSdcpn } from "./petrinaut/projection.js";
export { PLAIN_PLACES, type PlainPlace, plainPlaceFinder } from "./petrinaut/plain-net.js";
