import { firstIn } from "../../listing.js";
import { baseName } from "../../repo-path.js";
import { type Stack, suiteSigns } from "../../stack.js";
import { JVM_CONVENTIONS } from "../classes.js";
import { gates, mvn, selecting, setup, started } from "./commands.js";
import { readManifest } from "./manifest.js";
import { modulesOf } from "./modules.js";
import { targetFor, targetProblem } from "./targets.js";
import { tests } from "./tests.js";

const conventions = `Tests are run by Maven's Surefire. A test class is named NameTest, under its module's src/test, with fixtures in src/test/resources.
${JVM_CONVENTIONS}
Add a dependency to the module's pom.xml. Leave the settings of Surefire and of any checker there as they are, and never run \`mvn install\`.`;

/** Maven, with Surefire. */
export const maven: Stack = {
  profile: {
    id: "maven",
    conventions,
    scaffold: {},
    testFiles: ["**/src/{test,it}/**", "{test,tests}/**"],
    configFiles: [
      "**/.mvn/**",
      "**/{mvnw,mvnw.cmd,junit-platform.properties,testng.xml}",
      "**/{checkstyle,pmd,spotbugs,findbugs}*.xml",
      // JUnit loads these from any folder of resources, and they can change a test's result.
      "**/META-INF/services/org.{junit,testng}.*",
    ],
    manifests: ["**/pom.xml"],
    lockfiles: [],
    dependencyFolders: [],
    // A package may be named `target` too.
    leftovers: ["target/", "!**/src/**/target/", ".flattened-pom.xml", "dependency-reduced-pom.xml"],
    caches: [".m2/repository", ".m2/wrapper"],
    runnerSettings: [".m2/settings.xml", ".m2/settings-security.xml", ".mavenrc"],
    // MAVEN_ARGS is left out: it can skip tests.
    passEnv: ["JAVA_HOME", "MAVEN_HOME", "M2_HOME", "MAVEN_OPTS", "SDKMAN_DIR"],
    installEnv: ["MVNW_*"],
    toolchain: {
      setup,
      relock: () => [],
      gates,
      build: () => [],
      tests,
      testCommand: (context) => (modulesOf(context).length > 0 ? [started(mvn(context, "test"))] : []),
      targetCommand: (context, target) => started(mvn(context, "test", ...selecting(context, [target]))),
      targetProblem,
      targetFor,
      readManifest,
    },
  },
  wantsText: (path) => baseName(path) === "pom.xml",
  signs(listing, root) {
    const pom = firstIn(listing, root, ["pom.xml"]);
    return suiteSigns(pom && `there is a ${pom}`, modulesOf({ listing, root }).flatMap(({ sources }) => sources)[0]);
  },
};
