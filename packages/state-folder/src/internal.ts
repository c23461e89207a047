// What Brunch's other packages use. Any release may change it.
export { type Holder, isAlive, isHeld, latestClaim, thisProcess } from "./claims.js";
export { checkoutRoot, digestOf, type Environment, stateFolder, userStateFolder } from "./locate.js";
export { entriesOf } from "./look.js";
export type { State } from "./open-state.js";
export { replaceFile } from "./replace-file.js";
export { fileOfRun, recordRoot, rootOfRun } from "./run-root.js";
export { allStatePaths, hasStore, type StatePaths, statePathsAt } from "./state-paths.js";
export { quietly, tell } from "./tell.js";
