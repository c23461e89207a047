import { firstIn } from "../../listing.js";
import type { Gate, Invocation, ProjectContext } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { isInside, join, relative } from "../../repo-path.js";
import { quoted, wrapped } from "../../shell.js";
import { elementsAt, textAt } from "../../xml.js";
import { classOf } from "../classes.js";
import { moduleOf, modulesOf } from "./modules.js";

/** Java takes its home folder from the user's account, and the sandbox opens the caches under `$HOME`. */
export const PRELUDE = [
  '[ "$HOME" != "${HOME#* }" ] || export MAVEN_OPTS="-Duser.home=$HOME $MAVEN_OPTS"',
  "installed=mvn",
  PROGRAMS.jvmOrInstalled,
].join("\n");

/** Maven, as the project would start it. It fetches a plugin, or Surefire its provider, only when that is first used. */
export function mvn({ listing, root }: ProjectContext, ...args: readonly string[]): Invocation {
  const hasWrapper = ["mvnw", ".mvn/wrapper/maven-wrapper.properties"].every((name) => firstIn(listing, root, [name]));
  return { argv: [hasWrapper ? "./mvnw" : "mvn", "-B", ...args], cwd: root, online: true };
}

/** A command of Maven's, ready to run. */
export const started = (invocation: Invocation): Invocation => wrapped(`${PRELUDE}\nexec "$@"`, invocation);

/** Fetches parents and checks the POMs, and the versions of Java and Maven where the project enforces them. */
export function setup(context: ProjectContext): Invocation[] {
  const modules = modulesOf(context);
  if (firstIn(context.listing, context.root, ["pom.xml"]) === undefined) return [];
  const outputs = modules
    .map(({ folder }) => join(folder, "target"))
    .filter((folder) => !context.listing.files.some((file) => isInside(folder, file)))
    .map((folder) => relative(context.root, folder));
  // Anything left behind would mean setting up again before each check.
  return [wrapped(`${PRELUDE}\n"$@" && rm -rf -- ${quoted(...outputs)}`, mvn(context, "-q", "validate"))];
}

/** The arguments that run only these test files, and build only their modules and what those need. */
export function selecting(context: ProjectContext, files: readonly string[]): string[] {
  if (files.length === 0) return [];
  const modules = modulesOf(context);
  const folders = files.map((file) => relative(context.root, moduleOf(modules, file)?.folder ?? context.root) || ".");
  return [
    ...(modules.length > 1 ? ["-pl", [...new Set(folders)].join(","), "-am"] : []),
    `-Dtest=${files.map(classOf).join(",")}`,
    "-Dsurefire.failIfNoSpecifiedTests=false",
  ];
}

/** Plugins with a goal `check`, by their prefix, and whether they read classes. */
const CHECKERS = [
  { name: "spotless", artifact: "spotless-maven-plugin", compiles: false },
  { name: "checkstyle", artifact: "maven-checkstyle-plugin", compiles: false },
  { name: "pmd", artifact: "maven-pmd-plugin", compiles: true },
  { name: "spotbugs", artifact: "spotbugs-maven-plugin", compiles: true },
];

/** Each checker that the root's POM binds to its build, or names in its default goal. */
export function gates(context: ProjectContext): Gate[] {
  const pom = modulesOf(context)[0]?.poms[0];
  const defaults = textAt(pom, "build/defaultGoal").split(/\s+/);
  return CHECKERS.flatMap(({ name, artifact, compiles }) => {
    const bound = elementsAt(pom, "build/plugins/plugin")
      .filter((plugin) => textAt(plugin, "artifactId") === artifact)
      .flatMap((plugin) => elementsAt(plugin, "executions/execution"))
      .filter((each) => textAt(each, "phase") !== "none")
      .filter((each) => elementsAt(each, "goals/goal").some(({ text }) => text.trim() === "check"))
      .map((each) => `${name}:check@${textAt(each, "id") || "default"}`);
    const goals = bound.length > 0 ? bound : defaults.filter((goal) => goal === `${name}:check`);
    return goals.length > 0
      ? [{ name, ...started(mvn(context, "-q", ...(compiles ? ["compile"] : []), ...goals)) }]
      : [];
  });
}
