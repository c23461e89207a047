export { canMutate, isCode } from "./file-kinds.js";
export { applyMutant, type Mutant, type Mutants, type Mutator, type Source } from "./mutant.js";
export { orderMutants } from "./order.js";
