export { checkEdges } from "./check-edges.js";
export { CODE_PREFIXES, type ItemKind } from "./item-kinds.js";
export { type Relation, RELATION_POLICY } from "./relation-policy.js";
export type { Edge, Item, Skipped, Spec, SpecFormat, Task } from "./spec.js";
export { type Work, workOf } from "./work-of.js";
