import { checksTypes } from "../checks/command-kind.js";
import { areSafe, invocationOf, type ShellStep, stepsOfScript } from "../checks/steps.js";
import type { Listing } from "../listing.js";
import { isObject, listOf } from "../parsed-data.js";
import type { BuildCommand, ProjectContext } from "../profile.js";
import { fits, isInside, join } from "../repo-path.js";
import { type Package, packageAt } from "./workspace/package-json.js";
import { packageManagerOf, runScript } from "./workspace/package-manager.js";
import { dependenciesFirst } from "./workspace/workspace.js";

/** Builds the workspace packages whose entry points are not committed, then runs what precedes each test script. */
export function build(context: ProjectContext): BuildCommand[] {
  const manager = packageManagerOf(context);
  const own = manager.members.filter(({ folder }) => isInside(context.root, folder));
  const root = own.find(({ folder }) => folder === context.root) ?? packageAt(context.listing, context.root);
  const project = dependenciesFirst([...own, root], manager.members);
  const unbuilt = project.filter((pack) => manager.members.includes(pack) && lacksEntryPoint(context.listing, pack));
  // A package with no build script of its own is built from the top, as with `tsc -b`.
  const fromTop = manager.top.scripts.has("build") && unbuilt.some((pack) => !pack.scripts.has("build"));
  const builders = fromTop ? [manager.top] : unbuilt.filter((pack) => pack.scripts.has("build"));
  const commands = [
    ...builders.flatMap((pack) => safely(context, pack, "build")),
    ...project.filter(({ folder }) => isInside(context.root, folder)).flatMap((pack) => beforeRunner(context, pack)),
  ];
  const keyOf = ({ argv, cwd }: BuildCommand): string => JSON.stringify([argv, cwd]);
  return commands.filter((command, index) => commands.findIndex((each) => keyOf(each) === keyOf(command)) === index);
}

/** The runner is started directly, so what the test script does before it would otherwise never run. */
function beforeRunner(context: ProjectContext, pack: Package): BuildCommand[] {
  const steps = stepsOfScript(context.listing, pack, "test").filter(({ via }) => via.every(isOwn(pack)));
  const runner = steps.findLastIndex(({ kind }) => kind === "tests");
  return steps.flatMap((step, index): BuildCommand[] => {
    const script = builderOf(step);
    if (script !== undefined && !steps.some((each) => builderOf(each) === script && onlyChecks(each)))
      return safely(context, pack, script);
    const isNeeded = (script !== undefined || index < runner) && /^(files|build|check|unknown)$/.test(step.kind);
    return isNeeded && !onlyChecks(step) ? [{ ...invocationOf(step), mayFail: runner >= 0 }] : [];
  });
}

/** A script or, if it also publishes or does not end, its steps that only build. */
function safely(context: ProjectContext, pack: Package, script: string): BuildCommand[] {
  const steps = stepsOfScript(context.listing, pack, script);
  return areSafe(steps)
    ? [runScript(packageManagerOf(context), pack.folder, script)]
    : steps.filter((step) => areSafe([step]) && step.kind !== "tests").map(invocationOf);
}

const isOwn =
  (pack: Package) =>
  ({ folder }: ShellStep["via"][number]): boolean =>
    folder === pack.folder;

const builderOf = ({ via }: ShellStep): string | undefined =>
  via.find(({ name }) => /^(pretest$|(build|compile)(:|$))/.test(name))?.name;

/** `tsc` is a check that may also write what the tests run. */
const onlyChecks = ({ kind, commands }: ShellStep): boolean =>
  (kind === "check" || kind === "rewrite") &&
  !commands.some((words) => checksTypes(words) && !words.includes("--noEmit"));

function lacksEntryPoint(listing: Listing, { folder, json }: Package): boolean {
  const files = new Set(listing.files.filter((file) => isInside(folder, file)));
  return leaves([json.main, json.module, json.types, json.exports, json.bin]).some((entry) => {
    const path = join(folder, entry);
    if (path.includes("*")) return ![...files].some(fits(path.replace(/\*.*/, "").replace(/[^/]*$/, "**")));
    return !["", ".js", ".ts", "/index.js", "/index.ts"].some((ending) => files.has(path + ending));
  });
}

const leaves = (value: unknown): string[] =>
  typeof value === "string" ? [value] : (isObject(value) ? Object.values(value) : listOf(value)).flatMap(leaves);
