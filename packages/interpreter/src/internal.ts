// What Brunch's other packages use. Any release may change it.
export { JournalError, openJournal } from "./journal.js";
