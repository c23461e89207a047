export { type Exploration, explore, exploreInSteps, type ExploreOptions } from "./exploration/explore.js";
export { toDot } from "./formats/to-dot.js";
export { toMermaid } from "./formats/to-mermaid.js";
export { toPnml } from "./formats/to-pnml.js";
export { toPromela } from "./formats/to-promela.js";
export { readPnml } from "./pnml/read-pnml.js";
