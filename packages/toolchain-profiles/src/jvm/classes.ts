import type { Invocation, NewTest, ProjectContext, RunnerOutput } from "../profile.js";
import { builtNothing, type Compiler } from "../recipe/compile-faults.js";
import { fileOfClass } from "../recipe/file-of-case.js";
import { className, nearestFolder, newTestPath } from "../recipe/new-test.js";
import type { Recipe, RecipeRun } from "../recipe/recipe.js";
import { lastRound, settingAside } from "../recipe/set-aside.js";
import { baseName, folderNear, join } from "../repo-path.js";
import type { ReportedCase } from "../reports/read-reports.js";
import { stableName } from "../reports/stable-names.js";

/** A source file in a language of the JVM. */
export const SOURCE = /\.(java|kt|groovy|scala)$/;

/** The name of the class that a file is named for. */
export const classOf = (file: string): string => baseName(file).replace(SOURCE, "");

/** The file of a case among a module's, by its class, its suite, or its report, `TEST-CLASS.xml`. */
export function fileOfJvmCase(
  { classname, suites, report }: ReportedCase,
  files: readonly string[],
): string | undefined {
  const names = [classname, ...suites, baseName(report).replace(/^TEST-|\.xml$/g, "")];
  // A file need not be in the folder of its package.
  const simple = names.map((name) => name.slice(name.lastIndexOf(".") + 1));
  for (const name of [...names, ...simple]) {
    const file = fileOfClass(name, files);
    if (file !== undefined) return file;
  }
  return undefined;
}

/** How the JUnit reports of Maven and Gradle are read. */
export const jvmReport = {
  reportsIn: "folder",
  // A case's classes, less their package, and its name.
  nameOf: ({ classname, name }) =>
    stableName([...classname.replace(/^([a-z_]\w*\.)+/, "").split("$"), name].join(" › ")),
  // A class that could not be set up is reported as a test of one of these names.
  faultIn: ({ name, classname }) =>
    ["", classname, "initializationError", "executionError", "classMethod"].includes(name) ? "crash" : undefined,
} satisfies Partial<Recipe>;

/** Runs a build's tests under a script, and again without those that do not compile. */
export function jvmTestCommand(run: RecipeRun, script: string, invocation: Invocation): ReturnType<Recipe["command"]> {
  // Without its descriptor a module's tests would run, but not as the project runs them.
  const sources = run.known.filter((file) => baseName(file) !== "module-info.java");
  return settingAside(run, { errors: ERROR_LINES, sources, script }, invocation);
}

/** Whether a build failed before any test had run. A compiler's error is still a result for targets. */
export const ranNothing = (ended: RunnerOutput, run: RecipeRun): boolean =>
  builtNothing(ended, run) ||
  (ended.exitCode !== 0 && !ended.reports?.size && lastRound(ended).search(compiler.error) < 0);

/** Why no class could be declared in a file of this name. */
export function classProblem(target: string): string | undefined {
  if (!SOURCE.test(target)) return `${target} is not a Java, Kotlin, Groovy or Scala file.`;
  return /^[\p{L}_][\p{L}\d_]*$/u.test(classOf(target))
    ? undefined
    : `${target} is not named for a class. Use a name such as ParseDatesTest.java.`;
}

/**
 * A free path for a test class, in the package of the work under test and so with access to it. `testFolderOf` gives
 * the folder of a module's test sources.
 */
export function jvmTargetFor(
  context: ProjectContext,
  test: NewTest,
  { tests, testFolderOf }: { tests: readonly string[]; testFolderOf: (module: string, language: string) => string },
): string {
  const [source] = test.near.flatMap((path) => {
    const found = /^(?<module>.*?)\/?src\/main\/(?<language>java|kotlin|groovy|scala)(?:\/(?<folder>.*))?$/.exec(
      folderNear(path.replace(/\/\*.*/, "")),
    );
    return found?.groups ? [found.groups] : [];
  });
  const folder = source
    ? join(testFolderOf(source.module ?? "", source.language ?? "java"), source.folder ?? "")
    : (nearestFolder(tests, test) ?? testFolderOf(context.root, "java"));
  const language = /\/(kotlin|groovy|scala)(\/|$)/.exec(folder)?.[1] ?? "java";
  const ending = language === "kotlin" ? "kt" : language;
  return newTestPath(context, test, (words) => join(folder, `${className(words)}Test.${ending}`));
}

/** What every JVM profile tells an agent. */
export const JVM_CONVENTIONS = `Use the test framework that the project's other tests use. A test file holds one top-level class of its own name, in the package that its folder names.
A test that does not compile because the code is not written yet counts as failing; do not write stubs for it.
Do not use @Disabled, @Ignore or assumptions, and never call System.exit. Names of parameterised tests must be the same on every run.`;

/** For `grep -E`: an error of javac or kotlinc, as Maven or Gradle prints it. */
const ERROR_LINES = String.raw`^(\[ERROR\] |e: )(file://)?/.*\.(java|kt):|^/.*\.java:[0-9]+: error: `;

const UNPARSED = new RegExp(
  [
    "expected$|^illegal (start|character|escape|unicode|line end|underscore|text block)|^reached end of file",
    "^unclosed |^not a statement|^orphaned |^'\\w+' without '|^invalid method declaration|^malformed |^empty character",
    "should be declared in a file named|^(Syntax error|Expecting )",
  ].join("|"),
);

/** javac and kotlinc. Under `-Werror`, the error that names a file comes with no line. */
export const compiler: Compiler = {
  error:
    /^(?:\[ERROR\] |e: |(?=\/.*: error: ))(?:file:\/\/)?(?<path>\/.*?\.(?:java|kt)):(?:\[[\d,]+\]|[\d:]+| \([\d, ]+\):?)? (?:error: )?(?<said>.*)(?:\n.*\n\s*\^$)?(?:\n(?:\[ERROR\] )? +\S.*)*/gm,
  isSyntax: (said) => said.some((each) => UNPARSED.test(each)),
};
