// What Brunch's other packages use. Any release may change it.
export { JournalError, openJournal, readJournal } from "./journal.js";
