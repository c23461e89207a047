import type { Listing } from "../listing.js";
import { isInside, join, relative } from "../repo-path.js";
import type { Sign } from "../stack.js";
import { environmentOf } from "./install/environment.js";
import { pytestConfigOf } from "./pytest-config.js";
import { describesPython, sourcesOf } from "./sources.js";

/** pytest runs a project's tests if it is set up and has some to run. Either alone only points to it. */
export function signs(listing: Listing, root: string): Sign[] {
  const config = pytestConfigOf(listing, root);
  const exists = (name: string) => listing.files.includes(join(root, name));
  const conftest = ["conftest.py", "tests/conftest.py", "test/conftest.py"].find(exists);
  const [setUp] = [
    config.file !== undefined && isInside(root, config.file) && `${config.file} configures pytest`,
    environmentOf(listing, root).has("pytest") && `${root === "" ? "the project" : root} depends on pytest`,
    conftest !== undefined && `there is a ${join(root, conftest)}`,
  ].filter((seen) => seen !== false);
  const tests = sourcesOf(listing, root).filter(config.isTestFile);
  if (setUp !== undefined) {
    return [
      tests[0] ? { weight: "runs", seen: `${setUp}, and there is a ${tests[0]}` } : { weight: "has", seen: setUp },
    ];
  }
  // Django's own runner sets up a database, without which its tests fail.
  if (exists("manage.py")) return [];
  // Deep in a project of another language, such a name is more often a script or a sample.
  const test = describesPython(listing, root)
    ? tests[0]
    : tests.find((file) => /^(tests?\/.*|[^/]*)$/.test(relative(root, file)));
  return test === undefined ? [] : [{ weight: "has", seen: `there is a ${test}` }];
}
