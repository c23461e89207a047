import picomatch from "picomatch/posix.js";
import type { NewTest, Place, Profile, TestInvocation } from "../profile.js";
import { isInside, join, relative } from "../repo-path.js";
import { scratchName } from "../reports/scratch-name.js";
import { readCustomReport } from "./custom-report.js";

/** A runner that has no profile of its own. */
export interface CustomRunner {
  /**
   * Its command. `{report}` stands for the JUnit file to write. With `{file}` it is run once for each test file.
   * The word `{files}` stands for those to run, and for none when the whole suite is.
   */
  readonly run: readonly string[];
  /** Globs of the test files, from the project's root. */
  readonly tests: readonly string[];
  /** A profile whose set-up, build, gates and frozen files it shares. */
  readonly like?: Profile | undefined;
  /** Globs of the files that set-up depends on. */
  readonly manifests?: readonly string[] | undefined;
  /** For an agent's prompt. */
  readonly conventions?: string | undefined;
}

/** The id of the profile that `customProfile` makes. */
export const CUSTOM_PROFILE = "custom";

const none = (): [] => [];
const BARE = {
  testFiles: ["**/{test,tests}/**"],
  configFiles: [],
  manifests: [],
  lockfiles: [],
  dependencyFolders: [],
  leftovers: [],
  caches: [],
  passEnv: [],
  installEnv: [],
  toolchain: { setup: none, relock: none, gates: none, build: none, readManifest: (): undefined => undefined },
};

/** A profile for any runner that can write a JUnit report. */
export function customProfile(runner: CustomRunner): Profile {
  const like = runner.like ?? BARE;
  const matches = picomatch([...runner.tests], { dot: true });
  const isOwnManifest = picomatch(
    (runner.manifests ?? []).map((glob) => `**/${glob}`),
    { dot: true },
  );
  const isTest = ({ root }: Place, file: string): boolean => isInside(root, file) && matches(relative(root, file));
  const named = runner.tests.join(" or ");

  function tests(place: Place, selection: readonly string[] | "all", scratch: string): TestInvocation[] {
    const known = place.listing.files.filter((file) => isTest(place, file));
    const oneByOne = runner.run.some((word) => word.includes("{file}"));
    const groups = oneByOne
      ? (selection === "all" ? known : selection).map((file) => [file])
      : [selection === "all" ? [] : selection];
    return (known.length === 0 && selection === "all" ? [] : groups).map((files) => {
      const report = `${scratchName(scratch, "custom", [place.root, files])}.xml`;
      const paths = files.map((file) => relative(place.root, file));
      const filled = (word: string): string =>
        word.replace(/\{(report|file)\}/g, (_, name) => (name === "report" ? report : (paths[0] ?? "")));
      return {
        argv: runner.run.flatMap((word) => (word === "{files}" ? paths : filled(word))),
        cwd: place.root,
        report,
        read: (ended) => readCustomReport(ended, { place, known, files, oneByOne }),
      };
    });
  }

  return {
    ...like,
    id: CUSTOM_PROFILE,
    conventions: [`Test files are named ${named}, and are run with: ${runner.run.join(" ")}`, runner.conventions ?? ""]
      .join("\n")
      .trim(),
    scaffold: {},
    testFiles: [...runner.tests, ...like.testFiles],
    manifests: [...(runner.manifests ?? []), ...like.manifests],
    toolchain: {
      ...like.toolchain,
      tests,
      targetFor: (place, test) => join(place.root, nameByGlob(runner.tests[0] ?? "*", test)),
      targetProblem: (place, target) =>
        isTest(place, target) ? undefined : `${target} is not named ${named}, as custom.tests in brunch.yaml asks.`,
      readManifest: (path, text, called) =>
        like.toolchain.readManifest(path, text, called) ??
        (isOwnManifest(path)
          ? { dependencies: Object.fromEntries(linesOf(text).map((line) => [line, ""])), guarded: {}, rest: text }
          : undefined),
    },
  };
}

/** Nothing is known of such a manifest's format, so each of its lines is reported as a dependency. */
const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const nameByGlob = (glob: string, { name, kind }: NewTest): string =>
  glob
    .replaceAll("**/", "")
    .replace(/\{([^,}]*)[^}]*\}/g, "$1")
    .replace(/\*+/g, () => (kind === "unit-test" ? name : `${name}_integration`).replace(/[-.]/g, "_"));
