import { filesMatching } from "../listing.js";
import type { Invocation, ProjectContext } from "../profile.js";
import { PROGRAMS } from "../programs.inlined.js";
import { compileFaults, type Compiler } from "../recipe/compile-faults.js";
import { readListed } from "../recipe/listed-manifest.js";
import { nameRule, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { settingAside } from "../recipe/set-aside.js";
import { baseName, join } from "../repo-path.js";
import type { ReportedCase } from "../reports/read-reports.js";
import { assigned } from "../shell.js";
import { type Stack, suiteSigns } from "../stack.js";
import { originOf, TEST_LIST, TEST_SOURCE, testSourcesOf } from "./test-sources.js";

const conventions = `Tests are C or C++ programs that CTest runs, written with the framework that the project's others use.
Register a new test file in a CMakeLists.txt as the others are: in a program of its own with add_test, or in one whose tests are discovered. A file that is not registered never runs.
A test that does not compile or link because the code is not written yet counts as failing; do not write stubs for it, and do not list a source that does not exist yet.
Do not disable or skip a test, and never call exit.`;

/** GCC, Clang and GNU ld. A missing declaration confuses a C parser too, so only the first error tells. */
const compiler: Compiler = {
  error:
    /^(?:\S*ld: )?(?<path>\/.*?\.\w+):\d+:(?:\d+:|\(\S+\):)? (?:(?:fatal )?error: |(?=undefined reference))(?<said>.*)(?:\n +\S.*)*/gm,
  isSyntax: ([first = ""]) =>
    /^(missing terminating|stray|unterminated|extraneous closing|expected (declaration|unqualified-id|identifier or|.*at end of input))/.test(
      first,
    ),
};

/** A debug build keeps `assert`, and has the linker name the file that lacks a function. */
const CONFIGURE = "-DCMAKE_BUILD_TYPE=Debug -DBUILD_TESTING=ON";

/** CMake fetches some dependencies as it configures. */
const fetches = (context: ProjectContext): boolean =>
  filesMatching(context, /(^|\/)CMakeLists\.txt$|\.cmake$/).some((file) =>
    /\b(FetchContent_Declare|ExternalProject_Add|CPMAddPackage)\b/i.test(context.listing.texts.get(file) ?? ""),
  );

/** CTest goes by the exit code, gives a failure's reason only as output, and skips a test whose program is missing. */
function mend(each: ReportedCase): ReportedCase | undefined {
  const { status, output = "", skipReason = "" } = each;
  if (skipReason.startsWith("Unable to find")) return undefined;
  const isCutShort = output.includes("[ RUN      ]") && !/^\[={10}\] .* ran\.|test output was removed/m.test(output);
  if (status === "passed" && isCutShort)
    return { ...each, status: "failed", message: `The program exited before GoogleTest had ended.\n${output}` };
  return status === "failed" ? { ...each, message: output || each.message } : each;
}

const tests = recipeTests({
  id: "ctest",
  testFiles: testSourcesOf,
  reportsIn: "folder",
  command: (run) =>
    settingAside(
      run,
      {
        errors: ": (fatal )?error: |: undefined reference",
        sources: run.known,
        script: `${assigned({ configure: CONFIGURE, list: TEST_LIST })}\n${PROGRAMS.ctest}`,
      },
      { argv: ["ctest"], cwd: run.context.root, online: fetches(run.context) },
    ),
  mend,
  fileOf({ name }, run, { reports }) {
    const { sources, paths } = originOf(name, run, reports);
    // A test that is a script, or has no test source, is still watched, and can be no target.
    return (
      sources[0] ??
      paths.find((path) => run.context.listing.files.includes(path)) ??
      join(run.context.root, "CMakeLists.txt")
    );
  },
  nameOf: ({ name }) => name,
  faultsOf: (ended, run, found) => compileFaults(compiler, { ended, run, tests: found }),
});

/** Configures, builds and tests in `build`, as a person would. */
function byHand(context: ProjectContext): Invocation {
  const line = `cmake -S . -B build ${CONFIGURE} && cmake --build build && cd build && ctest --output-on-failure`;
  return { argv: ["sh", "-c", line], cwd: context.root, online: fetches(context) };
}

/** CTest, on a CMake project in C or C++. */
export const ctest: Stack = {
  profile: {
    id: "ctest",
    conventions,
    scaffold: {},
    // The list beside the tests is a manifest, as each new test is registered in it.
    testFiles: [
      "**/{test,tests,unittest,unittests}/**/!(CMakeLists.txt)",
      "**/{test_*,*_test,*_tests,*_unittest}.{c,cc,cpp,cxx}",
    ],
    configFiles: ["**/{CMakePresets.json,CTestConfig.cmake,CTestCustom.cmake*,.clang-tidy,.clang-format}"],
    manifests: ["**/CMakeLists.txt", "**/*.cmake"],
    lockfiles: [],
    dependencyFolders: [],
    leftovers: ["build/", "Testing/Temporary/"],
    caches: ["Library/Caches/ccache"],
    passEnv: [
      "CC",
      "CXX",
      "PKG_CONFIG_PATH",
      ...["PREFIX_PATH", "TOOLCHAIN_FILE", "BUILD_PARALLEL_LEVEL", "C_COMPILER_LAUNCHER", "CXX_COMPILER_LAUNCHER"].map(
        (name) => `CMAKE_${name}`,
      ),
    ],
    installEnv: [],
    toolchain: {
      setup: () => [],
      relock: () => [],
      gates: () => [],
      build: () => [],
      tests,
      testCommand: (context) => (testSourcesOf(context).length > 0 ? [byHand(context)] : []),
      targetCommand: byHand,
      targetProblem: nameRule(TEST_SOURCE, "a test is a C or C++ file under tests/, or one named test_* or *_test"),
      targetFor(context, test) {
        const sources = testSourcesOf(context);
        const folder = nearestFolder(sources, test) ?? join(context.root, "tests");
        const model = baseName(
          sources.find((file) => file.startsWith(`${folder}/`)) ??
            (test.near.some((path) => path.endsWith(".c")) ? "a.c" : "a.cpp"),
        );
        const ending = model.slice(model.lastIndexOf("."));
        return newTestPath(context, test, (words) =>
          join(folder, (model.startsWith("test_") ? ["test", ...words] : [...words, "test"]).join("_") + ending),
        );
      },
      readManifest: (_path, text) =>
        readListed(text, {
          dependency: /\b(?:find_package|FetchContent_Declare)\s*\(\s*(?<name>[\w.+-]+)(?<version>[^)]*)\)/gi,
          guarded: {
            "the properties that decide a test's result":
              /\b(WILL_FAIL|DISABLED|SKIP_RETURN_CODE|(PASS|FAIL|SKIP)_REGULAR_EXPRESSION)\s+("[^"]*"|[^\s)]+)/g,
            NDEBUG: /\S*NDEBUG\b|set\s*\(\s*CMAKE_BUILD_TYPE\b[^)]*\)/g,
          },
        }),
    },
  },
  wantsText: (path) => /(^|\/)CMakeLists\.txt$|\.cmake$/.test(path) || TEST_SOURCE.test(path),
  signs(listing, root) {
    const list = join(root, "CMakeLists.txt");
    const isOn = /^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(listing.texts.get(list) ?? "");
    return suiteSigns(isOn ? `${list} enables testing` : undefined, testSourcesOf({ listing, root })[0]);
  },
};
