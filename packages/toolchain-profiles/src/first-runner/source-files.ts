import type { Listing } from "../listing.js";
import { isInside, relative } from "../repo-path.js";

const CODE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kt|scala|cs|fs|c|cc|cpp|swift|dart|exs?|hs|lua|zig)$/;
const NOT_OWN = /(^|\/)(\.[^/]*|node_modules|vendor|venv|site-packages)\//;
const TEST_FOLDER = /(^|\/)(tests?|spec|__tests__|e2e|cypress)\//i;
const TEST_NAME = /(^|\/)(tests?|test[-_][^/]*|[^/]*[-_.](test|spec|cy)|[^/]*[a-z]Tests?)\.\w+$/;

/** A project's own source files, in any well-known language. */
export const codeIn = ({ files }: Listing, root: string): string[] =>
  files.filter((file) => CODE.test(file) && isInside(root, file) && !NOT_OWN.test(relative(root, file)));

/** The files of a project that look like tests, whatever would run them. */
export const testsIn = (listing: Listing, root: string): string[] =>
  codeIn(listing, root).filter(
    (file) => (TEST_FOLDER.test(relative(root, file)) || TEST_NAME.test(file)) && !file.endsWith("__init__.py"),
  );
