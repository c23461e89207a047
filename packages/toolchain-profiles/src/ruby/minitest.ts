import { filesMatching, firstIn, type Listing, type ProjectFiles } from "../listing.js";
import type { Invocation, ProjectContext } from "../profile.js";
import { PROGRAMS } from "../programs.inlined.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { absolute, baseName, join, relative } from "../repo-path.js";
import { filesIn } from "../scratch-folder.js";
import { type Stack, suiteSigns } from "../stack.js";
import { askingFor, bundled, bundler, listsGems, RUBY_CONVENTIONS, rubyReport, SPEC } from "./bundler.js";

/** As `rails test` does, this leaves out tests that need a browser, and the app in which an engine is tested. */
const TEST = /^test\/(?!system\/|dummy\/|fixtures\/)(.*\/)?(?!test_helpers?\.rb)([^/]+_test|test_[^/]+)\.rb$/;

/** Ruby comes with minitest, but Bundler hides it unless some gem asks for it. A project that needs no gem does without Bundler. */
const withGems = (context: ProjectContext, ...argv: readonly string[]): Invocation =>
  askingFor(context, /^(?!(rake|bundler)$)/) === undefined ? { argv, cwd: context.root } : bundled(context, ...argv);

const ruby = (context: ProjectContext, file: string): Invocation =>
  withGems(context, "ruby", "-Ilib", specUserOf(context) === undefined ? "-Itest" : "-Ispec", file);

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
        command: ({ context, known, files, folder, destination }) => ({
          ...ruby(context, `${folder}/launch.rb`),
          env: { BRUNCH_REPORT: destination },
          files: filesIn(folder, {
            "launch.rb": PROGRAMS.minitestLaunch,
            "brunch_report.rb": PROGRAMS.rubyReport,
            "files.txt": (files.length > 0 ? files : known).map((file) => absolute(context.checkout, file)).join("\n"),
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
      targetCommand: (context, target) => ruby(context, relative(context.root, target)),
      targetProblem: (context, target) =>
        (specUserOf(context) === undefined
          ? nameRule(TEST, "the suite is test/**/*_test.rb and test/**/test_*.rb, less test/system")
          : nameRule(SPEC, "the suite is spec/**/*_spec.rb"))(context, target),
      targetFor(context, test) {
        const tests = testFilesOf(context);
        const kind = specUserOf(context) === undefined ? "test" : "spec";
        const folder = nearestFolder(tests, test) ?? join(context.root, kind);
        const isPrefixed = tests.length > 0 && tests.every((file) => baseName(file).startsWith("test_"));
        return newTestPath(context, test, (words) =>
          join(folder, `${(isPrefixed ? [kind, ...words] : [...words, kind]).join("_")}.rb`),
        );
      },
    },
  },
  wantsText: (path) =>
    listsGems(path) ||
    /(^|\/)(Rakefile|spec\/((spec_)?helper|.*_spec)\.rb|test\/(.*\/)?(\w+_test|test_\w+|helper)\.rb)$/.test(path),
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

/** The helper that shows a project to keep its minitest files in `spec` or, where nothing points to RSpec, the spec that does. */
function specUserOf(project: ProjectFiles): string | undefined {
  const hasRspec = firstIn(project.listing, project.root, [".rspec"]) ?? askingFor(project, /^rspec/);
  const specs = hasRspec === undefined ? filesMatching(project, SPEC) : [];
  return [...filesMatching(project, /^spec\/(spec_)?helper\.rb$/), ...specs].find((file) =>
    says(project.listing, file, /^\s*require\W+minitest\/(\w+\/)?autorun\b/m),
  );
}

function testFilesOf(project: ProjectFiles): string[] {
  return filesMatching(project, specUserOf(project) === undefined ? TEST : SPEC);
}

function testCommand(context: ProjectContext): Invocation[] {
  const { listing, root } = context;
  if (firstIn(listing, root, ["bin/rails"]) !== undefined) return [{ argv: ["bin/rails", "test"], cwd: root }];
  const hasTask = says(listing, join(root, "Rakefile"), /TestTask\.(new|create)(?![ (]+[:"'](?!test\b))|task\W+test\b/);
  if (hasTask) return [withGems(context, "rake", "test")];
  const hasSpecTask = says(listing, join(root, "Rakefile"), /TestTask\.(new|create)[ (]+[:"']spec\b/);
  return hasSpecTask ? [withGems(context, "rake", "spec")] : [];
}
