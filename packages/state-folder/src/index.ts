export { openState, runFolders } from "./open-state.js";
