export { JOURNAL_FORMAT } from "./events.js";
