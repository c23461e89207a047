import type { Listing } from "../listing.js";
import { isInside, join } from "../repo-path.js";
import { environmentOf } from "./install/environment.js";
import { pytestConfigOf } from "./pytest-config.js";

/** How a project shows that it has set pytest up, as a clause for a message. Undefined if it has not. */
export function pytestSetUp(listing: Listing, root: string): string | undefined {
  const config = pytestConfigOf(listing, root);
  const exists = (name: string) => listing.files.includes(join(root, name));
  const conftest = ["conftest.py", "tests/conftest.py", "test/conftest.py"].find(exists);
  const [setUp] = [
    config.file !== undefined && isInside(root, config.file) && `${config.file} configures pytest`,
    environmentOf(listing, root).has("pytest") && `${root === "" ? "the project" : root} depends on pytest`,
    environmentOf(listing, root).has("pytest-django") &&
      `${root === "" ? "the project" : root} depends on pytest-django`,
    conftest !== undefined && `there is a ${join(root, conftest)}`,
  ].filter((seen) => seen !== false);
  return setUp;
}
