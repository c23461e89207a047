// What Brunch's other packages use. Any release may change it.
export { findBrowser, type FoundBrowser } from "./browser/find-browser.js";
