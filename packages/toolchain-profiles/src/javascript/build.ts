import { isObject, listOf } from "../json.js";
import type { Listing } from "../listing.js";
import type { Invocation, Place } from "../profile.js";
import { fits, isInside, join } from "../repo-path.js";
import { dependenciesFirst } from "./workspace/dependencies-first.js";
import { type Package, packageAt } from "./workspace/package-json.js";
import { packageManagerOf, runScript } from "./workspace/package-manager.js";
import { testCommands } from "./scripts/script-command.js";

/** Builds the workspace packages whose entry points are not committed, then runs what precedes each test script. */
export function build(place: Place): Invocation[] {
  const manager = packageManagerOf(place);
  const own = manager.members.filter(({ folder }) => isInside(place.root, folder));
  const root = own.find(({ folder }) => folder === place.root) ?? packageAt(place.listing, place.root);
  const project = dependenciesFirst([...own, root], manager.members);
  const unbuilt = project.filter((pack) => manager.members.includes(pack) && lacksEntryPoint(place.listing, pack));
  // A package with no build script of its own is built from the top, as with `tsc -b`.
  const fromTop = manager.top.scripts.has("build") && unbuilt.some((pack) => !pack.scripts.has("build"));
  const builders = fromTop ? [manager.top] : unbuilt.filter((pack) => pack.scripts.has("build"));
  const steps = [
    ...builders.map((pack) => ({ folder: pack.folder, script: "build" })),
    ...project
      .filter(({ folder }) => isInside(place.root, folder))
      .flatMap((pack) => beforeTests(pack).map((script) => ({ folder: pack.folder, script }))),
  ];
  const once = new Map(steps.map((step) => [`${step.folder}\0${step.script}`, step]));
  return [...once.values()].map(({ folder, script }) => runScript(manager, folder, script));
}

/** The runner is started directly, so these would otherwise never run: `pretest`, and a build that `test` calls. */
export const beforeTests = (pack: Package): string[] => [
  ...(pack.scripts.has("pretest") ? ["pretest"] : []),
  ...testCommands(pack).flatMap(({ via }) => via.find((script) => /^(build|compile)(:|$)/.test(script)) ?? []),
];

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
