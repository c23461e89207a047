import type { Listing } from "../listing.js";
import type { Invocation, Place } from "../profile.js";
import { PROGRAMS } from "../programs.inlined.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { filesMatching, firstIn, suiteSigns } from "../recipe/suite-signs.js";
import { absolute, baseName, join, relative } from "../repo-path.js";
import { filesIn } from "../reports/scratch-name.js";
import type { Stack } from "../stack.js";
import { bundled, bundler, listsGems, RUBY_CONVENTIONS, SPEC } from "./bundler.js";
import { rubyReport } from "./reporter.js";

type Folder = { readonly listing: Listing; readonly root: string };

/** As `rails test` does, this leaves out tests that need a browser, and the app in which an engine is tested. */
const TEST = /^test\/(?!system\/|dummy\/|fixtures\/)(.*\/)?(?!test_helpers?\.rb)([^/]+_test|test_[^/]+)\.rb$/;

const ruby = (place: Place, file: string): Invocation =>
  bundled(place, "ruby", "-Ilib", specUserOf(place) === undefined ? "-Itest" : "-Ispec", file);

/** minitest, which Rails's own tests use too. */
export const minitest: Stack = {
  profile: {
    ...bundler,
    id: "minitest",
    conventions: `Tests use minitest, in files that are placed and named as the others are. Each requires the project's test helper, or else minitest/autorun. Do not use skip.\n${RUBY_CONVENTIONS}`,
    toolchain: {
      ...bundler.toolchain,
      tests: recipeTests({
        ...rubyReport,
        id: "minitest",
        testFiles: testFilesOf,
        command: ({ place, known, files, folder, destination }) => ({
          ...ruby(place, `${folder}/launch.rb`),
          env: { BRUNCH_REPORT: destination },
          files: filesIn(folder, {
            "launch.rb": PROGRAMS.minitestLaunch,
            "brunch_report.rb": PROGRAMS.rubyReport,
            "files.txt": (files.length > 0 ? files : known).map((file) => absolute(place.checkout, file)).join("\n"),
          }),
        }),
        // The launcher reports files that do not load, so with no report a test has ended the process.
        faultsOf: ({ report, stderr }, { files }) =>
          report === undefined
            ? files.map((file) => ({ file, kind: "crash", message: `Ruby exited early.\n${stderr}` }))
            : [],
        finished: ({ report }) => report !== undefined,
      }),
      testCommand,
      targetCommand: (place, target) => ruby(place, relative(place.root, target)),
      targetProblem: (place, target) =>
        (specUserOf(place) === undefined
          ? nameRule(TEST, "the suite is test/**/*_test.rb and test/**/test_*.rb, less test/system")
          : nameRule(SPEC, "the suite is spec/**/*_spec.rb"))(place, target),
      targetFor(place, test) {
        const tests = testFilesOf(place);
        const kind = specUserOf(place) === undefined ? "test" : "spec";
        const folder = nearestFolder(tests, test) ?? join(place.root, kind);
        const isPrefixed = tests.length > 0 && tests.every((file) => baseName(file).startsWith("test_"));
        return newTestPath(place, test, (words) =>
          join(folder, `${(isPrefixed ? [kind, ...words] : [...words, kind]).join("_")}.rb`),
        );
      },
    },
  },
  wantsText: (path) =>
    listsGems(path) ||
    /(^|\/)(Rakefile|spec\/(spec_)?helper\.rb|test\/(.*\/)?(\w+_test|test_\w+|helper)\.rb)$/.test(path),
  signs(listing, root) {
    const user =
      specUserOf({ listing, root }) ??
      filesMatching({ listing, root }, /^test\/.*\.rb$/).find((file) =>
        says(listing, file, /^\s*require\W+(minitest|rails\/test_help)\b/m),
      );
    return suiteSigns(user && `${user} requires minitest`, testFilesOf({ listing, root })[0]);
  },
};

const says = (listing: Listing, file: string, pattern: RegExp): boolean => pattern.test(listing.texts.get(file) ?? "");

/** The helper that shows a project to keep its minitest files in `spec`. */
function specUserOf(project: Folder): string | undefined {
  return filesMatching(project, /^spec\/(spec_)?helper\.rb$/).find((file) =>
    says(project.listing, file, /^\s*require\W+minitest\/(\w+\/)?autorun\b/m),
  );
}

function testFilesOf(project: Folder): string[] {
  return filesMatching(project, specUserOf(project) === undefined ? TEST : SPEC);
}

function testCommand(place: Place): Invocation[] {
  const { listing, root } = place;
  if (firstIn(listing, root, ["bin/rails"]) !== undefined) return [{ argv: ["bin/rails", "test"], cwd: root }];
  const hasTask = says(listing, join(root, "Rakefile"), /TestTask\.(new|create)(?![ (]+[:"'](?!test\b))|task\W+test\b/);
  return hasTask ? [bundled(place, "rake", "test")] : [];
}
