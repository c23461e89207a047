import { filesMatching, firstIn } from "../../listing.js";
import type { Gate, Invocation, ProjectContext } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { wrapped } from "../../shell.js";
import { classOf } from "../classes.js";

/** Java takes its home folder from the user's account, and the sandbox opens the caches under `$HOME`. */
export const PRELUDE = `export GRADLE_USER_HOME="$HOME/.gradle"\ninstalled=gradle\n${PROGRAMS.jvmOrInstalled}`;

/** The files that make a folder the top of a Gradle build. */
export const BUILD_FILES = ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];

/** Gradle, as the project would start it. A daemon would outlive its sandbox, and dependencies come as tasks run. */
export function gradleCommand({ listing, root }: ProjectContext, ...args: readonly string[]): Invocation {
  const hasWrapper = ["gradlew", "gradle/wrapper/gradle-wrapper.jar"].every((name) => firstIn(listing, root, [name]));
  return { argv: [hasWrapper ? "./gradlew" : "gradle", "--no-daemon", ...args], cwd: root, online: true };
}

/** A command of Gradle's, ready to run. */
export const started = (invocation: Invocation): Invocation => wrapped(`${PRELUDE}\nexec "$@"`, invocation);

/** The arguments that run only these test files. */
export const selecting = (files: readonly string[]): string[] => files.flatMap((file) => ["--tests", classOf(file)]);

/** Writes the lockfile of each project that keeps one. */
export const relock = (context: ProjectContext): Invocation[] =>
  filesMatching(context, /(^|\/)gradle\.lockfile$/).map((file) => {
    const folder = `${context.checkout}/${file.replace(/\/?gradle\.lockfile$/, "")}`;
    return started(gradleCommand(context, "-q", "-p", folder, "dependencies", "--write-locks"));
  });

const CHECKERS = [
  { name: "spotless", plugin: "com.diffplug.spotless", tasks: ["spotlessCheck"] },
  { name: "checkstyle", plugin: "checkstyle", tasks: ["checkstyleMain", "checkstyleTest"] },
  { name: "pmd", plugin: "pmd", tasks: ["pmdMain"] },
  { name: "spotbugs", plugin: "com.github.spotbugs", tasks: ["spotbugsMain"] },
  { name: "ktlint", plugin: "org.jlleitschuh.gradle.ktlint", tasks: ["ktlintCheck"] },
  { name: "detekt", plugin: "io.gitlab.arturbosch.detekt", tasks: ["detekt"] },
];

/** Each checker whose plugin a build script applies by its id. */
export function gates(context: ProjectContext): Gate[] {
  const applied = filesMatching(context, /(^|\/)build\.gradle(\.kts)?$/)
    .flatMap((file) => (context.listing.texts.get(file) ?? "").split("\n"))
    .filter((line) => !/\bapply\W+false/.test(line))
    .map((line) => /^\s*(?:plugins\s*\{\s*)?(?:id\W+|apply\W+plugin\W+|(?=\w+\s*$))([\w.]+)/.exec(line)?.[1]);
  return CHECKERS.filter(({ plugin }) => applied.includes(plugin)).map(({ name, tasks }) => ({
    name,
    ...started(gradleCommand(context, "-q", "--continue", ...tasks)),
  }));
}
