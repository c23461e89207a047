export { applyMutant, type Mutant, type Mutants, type Mutator, type Source } from "./mutant.js";
