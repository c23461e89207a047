import type { NewTest, ProjectContext } from "../../profile.js";
import { fits, isInside, join, relative } from "../../repo-path.js";
import { elementsAt } from "../../xml.js";
import { classProblem, jvmTargetFor, SOURCE } from "../classes.js";
import { type Module, moduleOf, modulesOf, pluginsIn } from "./modules.js";

const DEFAULT_INCLUDES = ["**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java"];

/** Why `mvn test` would never run this file. `-Dtest` would, as it overrides the POM's includes and excludes. */
export function targetProblem(context: ProjectContext, target: string): string | undefined {
  if (!isInside(context.root, target)) return `${target} is outside the project in ${context.root}.`;
  const problem = classProblem(target);
  if (problem !== undefined) return problem;
  const module = moduleOf(modulesOf(context), target);
  // The usual folder is taken anywhere, as a slice may add a module.
  const inner =
    module && isInside(module.testFolder, target)
      ? relative(module.testFolder, target)
      : /(?:^|\/)src\/test\/(?!resources\/)[^/]+\/(.*)/.exec(target)?.[1];
  if (inner === undefined)
    return `Maven compiles no test at ${target}. Put it in ${module?.testFolder ?? join(context.root, "src/test/java")}.`;
  const included = patternsOf(module, "includes/include");
  const excluded = patternsOf(module, "excludes/exclude");
  const includes = included.length > 0 ? included : DEFAULT_INCLUDES;
  const matches = (pattern: string): boolean =>
    fits(`**/${pattern.replace(/\.(java|class|\*)$/, "")}`)(inner.replace(SOURCE, ""));
  const isOpaque = (pattern: string): boolean => /[%$,!]/.test(pattern);
  if (!includes.some((pattern) => isOpaque(pattern) || matches(pattern)))
    return `Surefire would not run ${target}: it takes only ${includes.join(", ")}.`;
  const exclusion = excluded.find((pattern) => !isOpaque(pattern) && matches(pattern));
  return exclusion && `Surefire would not run ${target}: the POM excludes ${exclusion}.`;
}

/** A free path for a test class, in the module and package of the work under test. */
export function targetFor(context: ProjectContext, test: NewTest): string {
  const modules = modulesOf(context);
  const testFolderOf = (folder: string, language: string): string =>
    (language === "java" ? modules.find((each) => each.folder === folder)?.testFolder : undefined) ??
    join(folder, "src/test", language);
  return jvmTargetFor(context, test, { tests: modules.flatMap(({ sources }) => sources), testFolderOf });
}

const patternsOf = (module: Module | undefined, path: string): string[] =>
  (module?.poms ?? [])
    .map((pom) => pluginsIn(pom, "maven-surefire-plugin").flatMap((each) => elementsAt(each, `configuration/${path}`)))
    .find((found) => found.length > 0)
    ?.map(({ text }) => text.trim()) ?? [];
