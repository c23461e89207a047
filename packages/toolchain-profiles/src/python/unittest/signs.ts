import { firstIn, type Listing } from "../../listing.js";
import { join, relative } from "../../repo-path.js";
import { type Sign, suiteSigns } from "../../stack.js";
import { pytestSetUp } from "../pytest-config.js";
import { describesPython } from "../sources.js";
import { djangoScriptOf } from "./django-script.js";
import { testFilesOf } from "./suite.js";

const OTHER_LANGUAGES = ["package.json", "go.mod", "Cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts"];

/** unittest runs a project's tests if the project says so, or if they are written for it and pytest is not set up. */
export function unittestSigns(listing: Listing, root: string): Sign[] {
  const isProject = describesPython(listing, root);
  // Deep in a project of another language, such a name is more often a script or a sample.
  const tests = testFilesOf({ listing, root }).filter(
    (file) => isProject || /^(tests?\/.*|[^/]*)$/.test(relative(root, file)),
  );
  const holding = (pattern: RegExp, files = tests) => files.find((file) => pattern.test(listing.texts.get(file) ?? ""));
  const written = holding(/^\s*(import|from) unittest\b(?!\.mock| import mock)/m);
  if (written === undefined || pytestSetUp(listing, root) !== undefined || djangoScriptOf(listing, root)) return [];
  const caller = holding(/-m\s+unittest\b/, [join(root, "tox.ini"), join(root, "Makefile")]);
  // Under unittest, a test that is written for pytest would be left out with no word.
  if (caller === undefined && holding(/^((import|from) pytest\b|(async )?def test_|class Test\w*:)/m) !== undefined)
    return [];
  const isMain = isProject && (caller !== undefined || firstIn(listing, root, OTHER_LANGUAGES) === undefined);
  const seen = caller === undefined ? `${written} imports unittest` : `${caller} runs unittest`;
  return [{ weight: isMain ? "runs" : "has", seen }];
}

/** Django's runner runs a Django project's tests, unless pytest is set up. */
export function djangoSigns(listing: Listing, root: string): Sign[] {
  const script = djangoScriptOf(listing, root);
  if (!script || pytestSetUp(listing, root) !== undefined) return [];
  return suiteSigns(`there is Django's ${script.file}`, testFilesOf({ listing, root })[0]);
}
