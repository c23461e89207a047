import type { Invocation, ProjectContext } from "../profile.js";
import { compileFaults, type Compiler } from "../recipe/compile-faults.js";
import { fileOfCase, fileOfClass } from "../recipe/file-of-case.js";
import { className, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { settingAside } from "../recipe/set-aside.js";
import { baseName, join, relative } from "../repo-path.js";
import { type Stack, suiteSigns } from "../stack.js";
import { composerOf, gates, readManifest, regenerate, relock, requiredBy, setup } from "./composer.js";
import { bootstrapOf, configOf, foldersOf, suiteTakes, testFilesOf } from "./suite.js";

const conventions = `Tests use PHPUnit: a file NameTest.php holds one class NameTest, which extends TestCase, in the namespace that its folder has.
Every test asserts something. Do not use markTestSkipped, markTestIncomplete or @requires, and never call exit or die.
A test that cannot load because the code is not written yet counts as failing; do not write stubs for it. Add a package with \`composer require\`.`;

/** An error that ends PHP, as PHP words it, and as PHPUnit does from version 10. */
const php: Compiler = {
  error:
    /^(?:(?:PHP )?(?=Fatal error|Parse error)|Message: +)(?<said>.*?)(?: in |\nLocation: )(?<path>\/.*?\.php)(?::| on line )\d+/gm,
  isSyntax: (said) => said.some((each) => /Parse ?error|syntax error|^Unmatched |^Unclosed /i.test(each)),
};

/** PHPUnit from the project's packages, or the machine's if they do not name it. */
function phpunitOn(context: ProjectContext, paths: readonly string[], ...flags: readonly string[]): Invocation {
  const isOwn = [...requiredBy(composerOf(context)).keys()].some((name) => /phpunit|testbench/.test(name));
  const selection = paths.length === 0 && configOf(context) === undefined ? ["tests"] : paths;
  return { argv: [isOwn ? "vendor/bin/phpunit" : "phpunit", ...flags, ...selection], cwd: context.root };
}

const tests = recipeTests({
  id: "phpunit",
  testFiles: testFilesOf,
  reportsIn: "file",
  // Before version 10 it takes one path.
  oneByOne: "targets",
  command: (run) =>
    settingAside(
      run,
      { errors: "^(PHP )?(Fatal|Parse) error|^Location: ", sources: run.known, script: 'run_setting_aside "$@"' },
      phpunitOn(run.context, run.paths, "--log-junit", run.destination),
    ),
  mend(each) {
    // PHPUnit 9 reports these as errors, and passes all the same unless it is told otherwise.
    if (each.type.endsWith("RiskyTestError")) return { ...each, status: "passed", message: "" };
    return each.name === "Warning" && each.classname.startsWith("PHPUnit.") ? undefined : each;
  },
  // An inherited test names the file of the class that it comes from.
  fileOf: (each, run) => fileOfClass(each.classname.replace(/.*\./, ""), run.known) ?? fileOfCase(each, run),
  nameOf: ({ name }) => name,
  faultsOf: (ended, run, found) => compileFaults(php, { ended, run, tests: found }),
  finished: ({ report }, { files }) => Boolean(report) || files.length > 0,
  remedies: { unreported: "PHP exited before the tests had run to their end." },
});

/** PHPUnit, with Composer. */
export const phpunit: Stack = {
  profile: {
    id: "phpunit",
    conventions,
    scaffold: {},
    testFiles: ["**/{test,tests}/**", "**/*Test.php"],
    configFiles: ["**/{,.}{phpunit,phpstan,psalm,phpcs}*.{xml,neon}{,.dist}", "**/.php-cs-fixer*.php"],
    manifests: ["**/composer.json"],
    lockfiles: ["**/composer.lock"],
    // Laravel keeps published views in folders of that name.
    dependencyFolders: ["vendor/", "!**/resources/**/vendor/", "!**/public/vendor/"],
    programFolders: ["vendor/bin"],
    leftovers: [".phpunit.result.cache", ".phpunit.cache/", ".php-cs-fixer.cache"],
    caches: [".composer/cache", "Library/Caches/composer"],
    registryCredentials: [".config/composer", ".composer"].flatMap((folder) => [
      `${folder}/config.json`,
      `${folder}/auth.json`,
    ]),
    passEnv: ["PHPRC", "PHP_INI_SCAN_DIR"],
    installEnv: ["COMPOSER_AUTH", "COMPOSER_HOME", "COMPOSER_CAFILE", "COMPOSER_ALLOW_SUPERUSER"],
    toolchain: {
      setup,
      relock,
      regenerate,
      gates,
      build: () => [],
      tests,
      testCommand: (context) => (testFilesOf(context).length > 0 ? [phpunitOn(context, [])] : []),
      targetCommand: (context, target) => phpunitOn(context, [relative(context.root, target)]),
      targetProblem(context, target) {
        const searched = foldersOf(context).map(({ folder, suffix }) => join(folder, `**/*${suffix}`));
        return suiteTakes(context)(target)
          ? undefined
          : `${target} is in none of PHPUnit's suites, which take ${searched.join(", ") || "only the files that they name"}.`;
      },
      targetFor(context, test) {
        const [{ folder, suffix } = { folder: join(context.root, "tests"), suffix: "Test.php" }] = foldersOf(context);
        const nearest = nearestFolder(testFilesOf(context), test) ?? folder;
        const ending = "Test.php".endsWith(suffix) ? "Test.php" : suffix;
        return newTestPath(context, test, (words) => join(nearest, className(words) + ending));
      },
      hookFiles: bootstrapOf,
      readManifest,
    },
  },
  wantsText: (path) => /^(composer\.json|phpunit(\.dist)?\.xml(\.dist)?)$/.test(baseName(path)),
  signs(listing, root) {
    const required = requiredBy(composerOf({ listing, root }));
    // Pest reads PHPUnit's configuration, and PHPUnit cannot run its tests.
    if (required.has("pestphp/pest")) return [];
    const config = configOf({ listing, root });
    const asked = required.has("phpunit/phpunit") ? `${join(root, "composer.json")} asks for PHPUnit` : undefined;
    return suiteSigns(config ? `there is a ${config}` : asked, testFilesOf({ listing, root })[0]);
  },
};
