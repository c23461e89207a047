import { filesMatching, type ProjectFiles } from "../listing.js";
import { listOf, objectOf, parseObject, textOf, textsOf } from "../parsed-data.js";
import { pathOf } from "../recipe/file-of-case.js";
import type { RecipeRun } from "../recipe/recipe.js";
import { baseName } from "../repo-path.js";

/** A C or C++ file that is a test by its folder or its name. */
export const TEST_SOURCE =
  /^(?!(.*\/)?(third_?party|vendor|extern(al)?|deps)\/)((.*\/)?(unit)?tests?\/.*|(.*\/)?(test_[^/]*|[^/]*(_test|_tests|_unittest|Tests?)))\.(c|cc|cpp|cxx)$/;

/** A project's test sources. */
export const testSourcesOf = (project: ProjectFiles): string[] => filesMatching(project, TEST_SOURCE);

/** The list of tests that `ctest --show-only=json-v1` prints, among the reports. */
export const TEST_LIST = "tests.json";

/** What is known of where a test comes from. */
export interface Origin {
  /** The test sources of the program that it runs, those that may hold it first. */
  readonly sources: readonly string[];
  /** The words of its command that are paths in the checkout. */
  readonly paths: readonly string[];
}

const known = new WeakMap<ReadonlyMap<string, string>, (name: string) => Origin>();

/** CTest names no file. Its list gives each test's program, and CMake's file API that program's sources. */
export function originOf(name: string, run: RecipeRun, reports: ReadonlyMap<string, string> = new Map()): Origin {
  const find = known.get(reports) ?? readOrigins(run, reports);
  known.set(reports, find);
  return find(name);
}

function readOrigins(
  { context, known: tests }: RecipeRun,
  reports: ReadonlyMap<string, string>,
): (name: string) => Origin {
  const programs = [...reports]
    .filter(([file]) => baseName(file).startsWith("target-"))
    .map(([, text]) => objectOf(parseObject(text)))
    .filter(({ type }) => type === "EXECUTABLE")
    .map(({ name, nameOnDisk, sources }) => ({
      names: [textOf(name), textOf(nameOnDisk)],
      sources: listOf(sources)
        .map((source) => pathOf(textOf(objectOf(source).path), context))
        .filter((file) => tests.includes(file)),
    }));
  const commands = new Map(
    listOf(parseObject(reports.get(TEST_LIST) ?? "")?.tests)
      .map(objectOf)
      .map(({ name, command }) => [textOf(name), textsOf(command)]),
  );
  return (name) => {
    const command = commands.get(name) ?? [];
    // A program that was not built is in no command, and discovery puts NAME_NOT_BUILT in place of its tests.
    const words = [...command.map(baseName), name.replace(/_NOT_BUILT.*/, "")];
    const [sources = []] = words.flatMap((word) =>
      programs.filter(({ names }) => names.includes(word)).map((each) => each.sources),
    );
    const declares = declaring(name);
    const holders = sources.filter((file) => declares(context.listing.texts.get(file) ?? ""));
    const named = sources.filter((file) => baseName(file).replace(/\.\w+$/, "") === name);
    return { sources: [...holders, ...named, ...sources], paths: command.map((word) => pathOf(word, context)) };
  };
}

/** Whether a source declares a test: as GoogleTest's `TEST(Suite, Name)`, or by its title in quotes. */
function declaring(name: string): (text: string) => boolean {
  const [, suite, title] = /(\w+)(?:\/\d+)?\.(\w+)/.exec(name) ?? [];
  const macro = suite === undefined ? undefined : new RegExp(String.raw`\(\s*${suite}\s*,\s*(DISABLED_)?${title}\s*\)`);
  return (text) => text.includes(`"${name}"`) || macro?.test(text) === true;
}
