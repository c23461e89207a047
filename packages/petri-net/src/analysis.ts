export {
  type Exploration,
  explore,
  exploreInSteps,
  type ExploreOptions,
  type TokenSum,
} from "./exploration/explore.js";
export { toDot } from "./formats/to-dot.js";
export { toMermaid } from "./formats/to-mermaid.js";
export { toPnml } from "./formats/to-pnml.js";
export { type PromelaOptions, toPromela } from "./formats/to-promela.js";
export { PNML_MAX_BYTES } from "./pnml/decode.js";
export type { PnmlFinding } from "./pnml/finding.js";
export { type PnmlNet, readPnml } from "./pnml/read-pnml.js";
