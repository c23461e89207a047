import { gravest, isCheckName, isOtherWork, kindsOf } from "../../checks/command-kind.js";
import { commandsIn } from "../../checks/shell-line.js";
import { canonical, objectOf, parseObject, stringsOf } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";
import { baseName } from "../../repo-path.js";
import { mentionedScripts } from "../scripts/script-command.js";
import { dependenciesOf } from "./package-json.js";

const CHECKS = /^(pre|post)?(test|lint|typecheck|type-check|check-types|build)([:._-]|$)/;

/** These run during set-up, where they could tamper with a clean worktree. */
const LIFECYCLE = /^((pre|post)?(install|prepare|dependencies)|prepublish|pnpm:devPreinstall)$/;

const SETTINGS = [
  "vitest",
  "jest",
  "mocha",
  "ava",
  "tap",
  "c8",
  "nyc",
  "babel",
  "tsd",
  "typeCoverage",
  "eslintConfig",
  "eslintIgnore",
  "oxlint",
  "prettier",
  "stylelint",
  "standard",
  "xo",
  "lint-staged",
  "simple-git-hooks",
  "husky",
  "gitHooks",
  "packageManager",
  "devEngines",
  "workspaces",
  "installConfig",
  "dependenciesMeta",
  "trustedDependencies",
  "patchedDependencies",
  "config",
  "wireit",
  "nx",
];

/** Programs that decide whether a check passes. Their version may change, but not where they come from. */
const TEST_TOOLS =
  /(^|[\s/>])(vitest|vite|(ts-|babel-)?jest(-[\w-]+)?|@jest\/[\w-]+|expect|react-scripts|bun|tsx|typescript|eslint|oxlint|biome|prettier)(@|$)/;
const STAND_IN = /(^|, )(?!catalog:|\$)[^,]*[:/]|\.(tgz|tar(\.gz)?)$|^\./;

/** Splits a package.json into its dependencies and what decides how tests and gates run. */
export function readManifest(path: string, text: string, called: readonly string[] = []): Manifest | undefined {
  const json = baseName(path) === "package.json" ? parseObject(text) : undefined;
  if (!json) return undefined;
  const { overrides, ...pnpm } = objectOf(json.pnpm);
  const dependencies = [
    ...dependenciesOf(json),
    ...overridden("overrides", json.overrides),
    ...overridden("resolutions", json.resolutions),
    ...overridden("pnpm.overrides", overrides),
  ];
  const guarded: (readonly [string, string])[] = [
    ...guardedScripts(stringsOf(json.scripts), called).map(([name, line]) => [`scripts.${name}`, line] as const),
    ...SETTINGS.filter((key) => key in json).map((key) => [key, canonical(json[key])] as const),
    ...Object.entries(pnpm).map(([key, value]) => [`pnpm.${key}`, canonical(value)] as const),
    ...dependencies
      .filter(([name, source]) => TEST_TOOLS.test(name) && STAND_IN.test(source))
      .map(([name, source]) => [`source of ${name}`, source] as const),
  ];
  const names = new Set(guarded.map(([name]) => name));
  const rest = canonical({
    ...Object.fromEntries(Object.entries(json).filter(([key]) => !names.has(key))),
    scripts: Object.fromEntries([...stringsOf(json.scripts)].filter(([name]) => !names.has(`scripts.${name}`))),
    pnpm: overrides ?? null,
  });
  return { dependencies: Object.fromEntries(dependencies), guarded: Object.fromEntries(guarded), rest };
}

/** The scripts that are checks or run during set-up, with their hooks and all that they call. */
export function guardedScripts(scripts: ReadonlyMap<string, string>, called: readonly string[]): [string, string][] {
  const names = [...scripts.keys()];
  const onlyChecks = (name: string): boolean =>
    gravest(commandsIn(scripts.get(name) ?? "").flatMap(kindsOf)) === "check";
  const isCheck = (name: string): boolean =>
    CHECKS.test(name) || called.includes(name) || (!isOtherWork(name) && (isCheckName(name) || onlyChecks(name)));
  const guarded = new Set(names.filter((name) => isCheck(name) || LIFECYCLE.test(name)));
  // A set's iterator also visits what is added on the way, so this reaches every script called at any depth.
  for (const name of guarded) {
    const hooks = [`pre${name}`, `post${name}`].filter((hook) => scripts.has(hook));
    for (const next of [...hooks, ...mentionedScripts(scripts.get(name) ?? "", names)]) guarded.add(next);
  }
  return [...guarded].sort().map((name) => [name, scripts.get(name) ?? ""]);
}

/** Forced versions, each named by the way to it, such as "overrides > vite > esbuild". */
const overridden = (name: string, value: unknown): [string, string][] =>
  typeof value === "string"
    ? [[name, value]]
    : Object.entries(objectOf(value)).flatMap(([key, each]) =>
        overridden(key === "." ? name : `${name} > ${key}`, each),
      );
