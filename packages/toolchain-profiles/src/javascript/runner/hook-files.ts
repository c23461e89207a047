import type { Place } from "../../profile.js";
import { join } from "../../repo-path.js";
import { type Runner, type Suite, suitesOf } from "./suites.js";

/** Flags, of any of the runners, whose value is a file that decides how tests run. */
const NAMES_A_FILE =
  /^(-[cr]|--(config|import|require|preload|(experimental-)?loader|import-map|env-file(-if-exists)?|(test-)?global-?(setup|teardown)|setup-?files(-?after-?env)?))$/i;

const ENDINGS = ["", ".js", ".ts", ".cjs", ".mjs", ".cts", ".mts", ".jsx", ".tsx", "/index.js", "/index.ts"];

/** The files, under whatever name, that test scripts and the runner's configs have it load around the tests. */
export function hookFiles(place: Place, runner: Runner): string[] {
  const files = new Set(place.listing.files);
  const named = suitesOf(place, runner).flatMap((suite) => [
    ...inCommands(suite),
    ...(runner.hooks?.(suite, place) ?? []),
  ]);
  const found = named.flatMap((path) => ENDINGS.map((ending) => path + ending).find((each) => files.has(each)) ?? []);
  return [...new Set(found)].sort();
}

const inCommands = ({ commands }: Suite): string[] =>
  commands.flatMap(({ words, env, cwd }) => {
    const parts = [...words, ...(env.NODE_OPTIONS?.split(" ") ?? [])].flatMap((word) => word.split("="));
    return parts.filter((_, index) => NAMES_A_FILE.test(parts[index - 1] ?? "")).map((path) => join(cwd, path));
  });
