import { firstIn } from "../../listing.js";
import type { ProjectContext } from "../../profile.js";
import { isInside, join, relative } from "../../repo-path.js";
import { type Stack, suiteSigns } from "../../stack.js";
import { classProblem, JVM_CONVENTIONS, jvmTargetFor } from "../classes.js";
import { BUILD_FILES, gates, gradleCommand, relock, selecting, started } from "./commands.js";
import { readManifest } from "./manifest.js";
import { tests, testSourcesOf } from "./tests.js";

const conventions = `Tests are run by Gradle's task \`test\`. A test class is named NameTest, under its project's src/test, with fixtures in src/test/resources.
${JVM_CONVENTIONS}
Add a dependency on a line of its own in the build script, or in the version catalogue. Leave the script's settings of tests, checks and repositories as they are.`;

const ifBuild = (context: ProjectContext, ...args: readonly string[]) =>
  firstIn(context.listing, context.root, BUILD_FILES) === undefined ? [] : [started(gradleCommand(context, ...args))];

/** Gradle, with the task `test` of each project. */
export const gradle: Stack = {
  profile: {
    id: "gradle",
    conventions,
    scaffold: {},
    testFiles: ["**/src/{test,testFixtures,*Test}/**"],
    configFiles: [
      "**/{gradlew,gradlew.bat,gradle.properties,junit-platform.properties,testng.xml,detekt.yml}",
      "**/{gradle/wrapper,buildSrc,build-logic,config/checkstyle,config/pmd,config/spotbugs}/**",
      "**/*.gradle{,.kts}",
      "**/META-INF/services/org.{junit,testng}.*",
    ],
    manifests: ["**/{build,settings}.gradle{,.kts}", "**/gradle/*.versions.toml"],
    lockfiles: ["**/gradle.lockfile"],
    dependencyFolders: [".gradle/"],
    // A package may be named `build` too.
    leftovers: ["build/", "!**/src/**/build/", ".kotlin/"],
    // Not all of .gradle: a script in its init.d would run in each of the user's builds.
    caches: ["caches", "wrapper", "native", "daemon", "jdks", "workers", "notifications", "kotlin-profile", ".tmp"].map(
      (folder) => `.gradle/${folder}`,
    ),
    runnerSettings: [".gradle/gradle.properties", ".gradle/init.gradle", ".gradle/init.gradle.kts", ".gradle/init.d"],
    passEnv: ["JAVA_HOME", "GRADLE_OPTS", "SDKMAN_DIR"],
    installEnv: ["ORG_GRADLE_PROJECT_*"],
    toolchain: {
      // Any task fetches the wrapper's Gradle and the plugins, and evaluates the scripts.
      setup: (context) => ifBuild(context, "-q", "help"),
      relock,
      gates,
      build: () => [],
      tests,
      testCommand: (context) => ifBuild(context, "test"),
      targetCommand(context, target) {
        const folder = target.replace(/\/?src\/test\/.*/, "");
        return started(gradleCommand(context, ...inProject(context, folder), "test", ...selecting([target])));
      },
      targetProblem: ({ root }, target) =>
        isInside(root, target) && /(^|\/)src\/test\/(?!resources\/)[^/]+\//.test(target)
          ? classProblem(target)
          : `Gradle compiles no test at ${target}. Put it in a project's src/test/java or src/test/kotlin.`,
      targetFor: (context, test) =>
        jvmTargetFor(context, test, {
          tests: testSourcesOf(context),
          testFolderOf: (folder, language) => join(folder, "src/test", language),
        }),
      readManifest,
    },
  },
  wantsText: (path) => /(^|\/)build\.gradle(\.kts)?$/.test(path),
  signs(listing, root) {
    // Where a project keeps both builds, Maven's is taken: its POM can be read, and it needs no wrapper.
    if (firstIn(listing, root, ["pom.xml"]) !== undefined) return [];
    const script = firstIn(listing, root, BUILD_FILES);
    return suiteSigns(script && `there is a ${script}`, testSourcesOf({ listing, root })[0]);
  },
};

/** A filter that matches nothing fails, so a person runs only the project that has the test. */
const inProject = ({ root }: ProjectContext, folder: string): string[] =>
  folder === root ? [] : ["-p", relative(root, folder)];
