export { isHeld, latestClaim } from "./claims.js";
export { checkoutRoot, type Environment, stateFolder, userStateFolder } from "./locate.js";
export { openState, runFolders, type State } from "./open-state.js";
export { hasStore, type Place, placeAt, placesOf } from "./places.js";
export { type Holder, isAlive, thisProcess } from "./process-identity.js";
export { fileOfRun, recordRoot, rootOfRun } from "./run-root.js";
export { tell } from "./tell.js";
