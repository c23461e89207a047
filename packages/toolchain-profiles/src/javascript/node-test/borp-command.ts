import { objectOf, textsOf } from "../../json.js";
import type { Listing } from "../../listing.js";
import { join } from "../../repo-path.js";
import { parseYaml } from "../../yaml.js";
import { anyOf, type Grammar, valuesOf } from "../scripts/arguments.js";
import { finderOf, programsNamed, readRunnerCommand } from "../scripts/runner-command.js";
import type { ScriptCommand } from "../scripts/script-command.js";
import type { NodeTestCommand } from "./node-test-command.js";

/** Fits the path of borp's config. */
export const BORP_CONFIG = /(^|\/)\.borp\.ya?ml$/;

const programIn = programsNamed("borp");

/** Finds borp, which runs files with Node's own runner. */
export const findBorp = finderOf(programIn);

/** The `node --test` that runs what a command of borp's would, but for TypeScript that borp compiles first. */
export function readBorpCommand(written: ScriptCommand, listing: Listing): NodeTestCommand {
  const { flags, paths, env, cwd } = readRunnerCommand(written, { programIn, usual: "borp", grammar });
  const config = listing.texts.get(join(cwd, ".borp.yaml")) ?? listing.texts.get(join(cwd, ".borp.yml")) ?? "";
  const files = [...paths, ...textsOf(objectOf(parseYaml(config)).files)];
  const wanted = [files.filter((glob) => !glob.startsWith("!")), valuesOf(flags, "--pattern")];
  const unwanted = files.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return {
    program: "node",
    flags: [
      ...flags.filter((flag) => flag === "--expose-gc"),
      ...valuesOf(flags, "--concurrency").map((count) => `--test-concurrency=${count}`),
    ],
    paths: wanted.find((globs) => globs.length > 0) ?? ["**/*.test.{cjs,mjs,js}"],
    ignored: [...unwanted, ...valuesOf(flags, "--ignore")],
    env,
    cwd,
  };
}

const grammar: Grammar = {
  short: {
    "-c": "--concurrency",
    "-i": "--ignore",
    "-p": "--pattern",
    "-P": "--post-compile",
    "-r": "--reporter",
    "-X": "--coverage-exclude",
  },
  valued: anyOf("concurrency|coverageExclude|ignore|pattern|postCompile|reporter"),
  dropped: anyOf("coverage.*|reporter"),
};
