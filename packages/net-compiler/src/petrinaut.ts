export {
  type Firing,
  type Frame,
  type ProjectedRun,
  projectRun,
  type ProjectRunOptions,
} from "./petrinaut/project-run.js";
export type { Definition, ProjectionOptions } from "./petrinaut/projection.js";
export { toSdcpn } from "./petrinaut/sdcpn.js";
export { PLAIN_PLACES, type PlainPlace, plainPlaceFinder } from "./petrinaut/plain-net.js";
