export { type Holder, isAlive, isHeld, latestClaim, thisProcess } from "./claims.js";
export { checkoutRoot, type Environment, stateFolder, userStateFolder } from "./locate.js";
export { openState, runFolders, type State } from "./open-state.js";
export { hasStore, type Place, placeAt, placesOf } from "./state-paths.js";
export { fileOfRun, recordRoot, rootOfRun } from "./run-root.js";
export { tell } from "./tell.js";
