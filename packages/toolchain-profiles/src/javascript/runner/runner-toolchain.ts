import type { Listing } from "../../listing.js";
import type { ProjectContext, Toolchain } from "../../profile.js";
import { join } from "../../repo-path.js";
import type { Sign } from "../../stack.js";
import { type FindRunner, runnerCommands } from "../scripts/script-command.js";
import { targetFor } from "../targets/target-for.js";
import type { Package } from "../workspace/package-json.js";
import { packagesOf } from "../workspace/workspace.js";
import { type Runner, type Suite, suitesOf } from "./suites.js";

/** The parts of a toolchain that follow from how its runner finds tests and hooks. */
export const runnerToolchain = (runner: Runner): Pick<Toolchain, "targetFor" | "hookFiles"> => ({
  targetFor: (context, test) => targetFor(context, test, runner),
  hookFiles: (context) => hookFiles(context, runner),
});

/** Flags, of any of the runners, whose value is a file that decides how tests run. */
const NAMES_A_FILE =
  /^(-[cr]|--(config|import|require|preload|(experimental-)?loader|import-map|env-file(-if-exists)?|(test-)?global-?(setup|teardown)|setup-?files(-?after-?env)?))$/i;

const ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".cts", ".mts", ".jsx", ".tsx", "/index.js", "/index.ts"];

/** The files, under whatever name, that test scripts and the runner's configs have it load around the tests. */
function hookFiles(context: ProjectContext, runner: Runner): string[] {
  const files = new Set(context.listing.files);
  const named = suitesOf(context, runner).flatMap((suite) => [
    ...inCommands(suite),
    ...(runner.hooks?.(suite, context) ?? []),
  ]);
  const found = named.flatMap((path) => ENDINGS.map((ending) => path + ending).find((each) => files.has(each)) ?? []);
  return [...new Set(found)].sort();
}

const inCommands = ({ commands }: Suite): string[] =>
  commands.flatMap(({ words, env, cwd }) => {
    const parts = [...words, ...(env.NODE_OPTIONS?.split(" ") ?? [])].flatMap((word) => word.split("="));
    return parts.filter((_, index) => NAMES_A_FILE.test(parts[index - 1] ?? "")).map((path) => join(cwd, path));
  });

/** A sign for each of the project's packages whose test script starts the runner. */
export const scriptSigns = (listing: Listing, root: string, runner: string, find: FindRunner): Sign[] =>
  packagesOf(listing, root)
    .filter((pack) => runnerCommands(pack, find).length > 0)
    .map((pack) => ({ weight: "runs", seen: `the test script in ${manifestOf(pack)} runs ${runner}` }));

/** A sign for each of the project's packages that depends on the runner. */
export const dependencySigns = (listing: Listing, root: string, runner: string): Sign[] =>
  packagesOf(listing, root)
    .filter((pack) => pack.dependencies.has(runner))
    .map((pack) => ({ weight: "has", seen: `${manifestOf(pack)} depends on ${runner}` }));

const manifestOf = (pack: Package) => join(pack.folder, "package.json");
