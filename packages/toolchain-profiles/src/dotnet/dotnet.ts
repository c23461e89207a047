import { filesMatching } from "../listing.js";
import type { Invocation, ProjectContext } from "../profile.js";
import { builtNothing, compileFaults, type Compiler } from "../recipe/compile-faults.js";
import { fileOfClass } from "../recipe/file-of-case.js";
import { className, nearestFolder, newTestPath } from "../recipe/new-test.js";
import { recipeTests } from "../recipe/recipe.js";
import { lastRound, settingAside } from "../recipe/set-aside.js";
import { baseName, folderOf, join, relative } from "../repo-path.js";
import { stableName } from "../reports/stable-names.js";
import { type Stack, suiteSigns } from "../stack.js";
import { holding, readManifest, solutionOf, testProjectsOf, testSourcesOf } from "./projects.js";

const conventions = `Tests are run by \`dotnet test\`, with the framework that the test project uses. A test file holds one public class of its own name.
A test that does not compile because the code is not written yet counts as failing; do not write stubs for it.
Do not use Skip, Ignore or Explicit, and never call Environment.Exit. Add a package with \`dotnet add package\`.`;

/** Roslyn, as MSBuild prints it. These of its codes are the parser's. */
const compiler: Compiler = {
  error: /^\s*(?<path>\/.*?\.cs)\([\d,]+\): error (?<said>.*?)(?= \[\/|$)/gm,
  isSyntax: (said) =>
    said.some((each) => /^CS(100[1-39]|101[0-2]|102[26]|103[159]|1056|151[349]|152[5-6]|8124)\b/.test(each)),
};

/** A server that stayed for the next build would outlive its sandbox. The output is read, so it is in English. */
const ENV = {
  DOTNET_CLI_UI_LANGUAGE: "en",
  DOTNET_NOLOGO: "1",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  MSBUILDDISABLENODEREUSE: "1",
  UseSharedCompilation: "false",
};

const dotnetOn = ({ root }: ProjectContext, verb: string, file: string, ...args: readonly string[]): Invocation => ({
  argv: ["dotnet", verb, relative(root, file), ...args],
  cwd: root,
  env: ENV,
});

/** The solution, or with none each test project. */
function onEverything(context: ProjectContext, verb: string, ...args: readonly string[]): Invocation[] {
  const solution = solutionOf(context);
  return (solution === undefined ? testProjectsOf(context) : [solution]).map((file) =>
    dotnetOn(context, verb, file, ...args),
  );
}

const projectOf = (context: ProjectContext, file: string): string | undefined => holding(testProjectsOf(context), file);
const classOf = (file: string): string => baseName(file).replace(/\..*/, "");
const isLocked = (context: ProjectContext): boolean => filesMatching(context, /(^|\/)packages\.lock\.json$/).length > 0;
const selecting = (files: readonly string[]): string[] =>
  files.length === 0 ? [] : ["--filter", files.map((file) => `FullyQualifiedName~${classOf(file)}`).join("|")];

const tests = recipeTests({
  id: "dotnet",
  testFiles: testSourcesOf,
  reportsIn: "folder",
  partOf: (context, file) => projectOf(context, file) ?? "",
  command: (run) =>
    settingAside(
      run,
      {
        errors: String.raw`\.cs\([0-9,]+\): error `,
        sources: run.known,
        script: 'run_setting_aside "$@" --logger trx --results-directory "$reports"',
      },
      dotnetOn(run.context, "test", run.part, "--no-restore", ...selecting(run.files)),
    ),
  fileOf({ classname }, { known, part }) {
    const own = known.filter((file) => holding([part], file) !== undefined);
    // Namespaces follow folders only in part, so the shortest ending that fits one file decides.
    const names = classname.split(".");
    const endings = names.map((_, index) => names.slice(-1 - index).join("."));
    // A class that no file is named for is still watched, and can be no target.
    return endings.map((ending) => fileOfClass(ending, own)).find(Boolean) ?? part;
  },
  nameOf: ({ classname, name }) =>
    stableName([...classname.replace(/.*\./, "").split("+"), name.replace(`${classname}.`, "")].join(" › ")),
  faultsOf: (ended, run, found) => compileFaults(compiler, { ended, run, tests: found }),
  // A test host that ends early leaves a whole report of the tests that came before.
  finished: (ended, run) =>
    !/test run (was )?aborted/i.test(lastRound(ended) + ended.stderr) && !builtNothing(ended, run),
});

/** `dotnet test` on C# projects, through VSTest. */
export const dotnet: Stack = {
  profile: {
    id: "dotnet",
    conventions,
    scaffold: {},
    testFiles: ["**/{test,tests,*.test,*tests}/**/!(*.csproj|packages.lock.json)"],
    configFiles: [
      "**/{global.json,nuget.config,.editorconfig,.globalconfig,xunit.runner.json,dotnet-tools.json}",
      "**/{*.runsettings,*.ruleset,Directory.Build.rsp}",
    ],
    manifests: ["**/*.{csproj,props,targets}"],
    lockfiles: ["**/packages.lock.json"],
    installInputs: ["**/*.{sln,slnx}"],
    dependencyFolders: ["obj/"],
    leftovers: ["**/bin/Debug/", "**/bin/Release/", "TestResults/"],
    caches: [".nuget/packages", ".local/share/NuGet", ".dotnet"],
    runnerSettings: [".nuget/NuGet/NuGet.Config", ".nuget/plugins"],
    passEnv: ["DOTNET_ROOT", "DOTNET_ROLL_FORWARD", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"],
    installEnv: ["NuGetPackageSourceCredentials_*", "VSS_NUGET_*"],
    toolchain: {
      setup: (context) => onEverything(context, "restore", ...(isLocked(context) ? ["--locked-mode"] : [])),
      relock: (context) => (isLocked(context) ? onEverything(context, "restore", "--force-evaluate") : []),
      gates: () => [],
      build: () => [],
      tests,
      testCommand: (context) => onEverything(context, "test", "--no-restore"),
      targetCommand: (context, target) =>
        dotnetOn(context, "test", projectOf(context, target) ?? folderOf(target), ...selecting([target])),
      targetProblem(context, target) {
        if (!/(^|\/)[\p{L}_][\p{L}\d_]*\.cs$/u.test(target))
          return `${target} is not named for a C# class. Use a name such as ParseDatesTests.cs.`;
        const folders = testProjectsOf(context).map((file) => folderOf(file) || ".");
        return projectOf(context, target) === undefined
          ? `${target} is in no test project. ${folders.length > 0 ? `Put it in ${folders.join(" or ")}.` : "Add one first."}`
          : undefined;
      },
      targetFor(context, test) {
        const folder =
          nearestFolder([...testSourcesOf(context), ...testProjectsOf(context)], test) ?? join(context.root, "tests");
        return newTestPath(context, test, (words) => join(folder, `${className(words)}Tests.cs`));
      },
      readManifest,
    },
  },
  wantsText: (path) => /\.(csproj|slnx?)$/.test(path),
  signs(listing, root) {
    const [project] = testProjectsOf({ listing, root });
    // Deep in a project of another language, it is more often a binding's.
    const isMain =
      filesMatching({ listing, root }, /^([^/]+\.(slnx?|csproj)|(src|tests?)\/[^/]+\/[^/]+\.csproj)$/).length > 0;
    return suiteSigns(project && `there is a ${project}`, isMain ? testSourcesOf({ listing, root })[0] : undefined);
  },
};
