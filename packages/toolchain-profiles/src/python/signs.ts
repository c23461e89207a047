import type { Listing } from "../listing.js";
import { relative } from "../repo-path.js";
import type { Sign } from "../stack.js";
import { pytestConfigOf, pytestSetUp } from "./pytest-config.js";
import { describesPython, sourcesOf } from "./sources.js";
import { djangoScriptOf } from "./unittest/django-script.js";
import { unittestSigns } from "./unittest/signs.js";

/** pytest runs a project's tests if it is set up and has some to run. Either alone only points to it. */
export function signs(listing: Listing, root: string): Sign[] {
  const config = pytestConfigOf(listing, root);
  const setUp = pytestSetUp(listing, root);
  const tests = sourcesOf(listing, root).filter(config.isTestFile);
  if (setUp !== undefined) {
    return [
      tests[0] ? { weight: "runs", seen: `${setUp}, and there is a ${tests[0]}` } : { weight: "has", seen: setUp },
    ];
  }
  // Django's own runner sets up a database, without which its tests fail.
  if (djangoScriptOf(listing, root) !== undefined || unittestSigns(listing, root).length > 0) return [];
  // Deep in a project of another language, such a name is more often a script or a sample.
  const test = describesPython(listing, root)
    ? tests[0]
    : tests.find((file) => /^(tests?\/.*|[^/]*)$/.test(relative(root, file)));
  return test === undefined ? [] : [{ weight: "has", seen: `there is a ${test}` }];
}
