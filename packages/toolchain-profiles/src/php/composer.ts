import { firstIn, type ProjectFiles } from "../listing.js";
import { canonical, type JsonObject, objectOf, parseObject, stringsOf } from "../parsed-data.js";
import type { Gate, Invocation, Manifest, ProjectContext } from "../profile.js";
import { join } from "../repo-path.js";
import { wrapped } from "../shell.js";

/** A project's composer.json, or nothing if it has none. */
export const composerOf = ({ listing, root }: ProjectFiles): JsonObject | undefined =>
  parseObject(listing.texts.get(join(root, "composer.json")) ?? "");

/** The packages that a composer.json asks for, to their versions. */
export const requiredBy = (json: JsonObject | undefined): ReadonlyMap<string, string> =>
  new Map([...stringsOf(json?.require), ...stringsOf(json?.["require-dev"])]);

const composer = ({ root }: ProjectContext, ...args: readonly string[]): Invocation => ({
  argv: ["composer", "--no-interaction", ...args],
  cwd: root,
});

const isLocked = ({ listing, root }: ProjectContext): boolean =>
  firstIn(listing, root, ["composer.lock"]) !== undefined;

/** Installs the project's packages. A library keeps no lockfile, and is left with none. */
export function setup(context: ProjectContext): Invocation[] {
  if (!composerOf(context)) return [];
  const install = composer(context, "install", "--no-progress");
  return [isLocked(context) ? install : wrapped('"$@" && rm -f composer.lock', install)];
}

/** Locks what was added, and moves nothing else that it need not. */
export const relock = (context: ProjectContext): Invocation[] =>
  isLocked(context) ? [composer(context, "update", "--no-install", "--no-scripts", "--minimal-changes")] : [];

/** A map of classes lists the project's own files, so a new class is not found until it is made again. */
export const regenerate = (context: ProjectContext): Invocation[] =>
  /"classmap"|"optimize-autoloader":true|"classmap-authoritative":true/.test(canonical(composerOf(context) ?? {}))
    ? [composer(context, "dump-autoload")]
    : [];

const CHECKERS = [
  { name: "phpstan", from: /phpstan|larastan/, configs: ["phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon"] },
  { name: "psalm", from: /^vimeo\/psalm$/, configs: ["psalm.xml", "psalm.xml.dist"] },
  {
    name: "phpcs",
    from: /php_codesniffer$/,
    configs: ["phpcs.xml", "phpcs.xml.dist", ".phpcs.xml", ".phpcs.xml.dist"],
  },
];

/** Each checker that the project both asks for and configures. */
export function gates(context: ProjectContext): Gate[] {
  const packages = [...requiredBy(composerOf(context)).keys()];
  return CHECKERS.filter(({ from }) => packages.some((name) => from.test(name)))
    .filter(({ configs }) => firstIn(context.listing, context.root, configs) !== undefined)
    .map(({ name }) => ({ name, argv: [`vendor/bin/${name}`], cwd: context.root }));
}

/** Splits a composer.json. The files that it has loaded before every test are guarded with its scripts. */
export function readManifest(_path: string, text: string): Manifest | undefined {
  const json = parseObject(text);
  if (!json) return undefined;
  const { scripts, repositories, "autoload-dev": forTests, ...rest } = json;
  const { files, ...namespaces } = objectOf(forTests);
  const guarded = Object.entries({ scripts, repositories, "autoload-dev.files": files });
  return {
    dependencies: Object.fromEntries(requiredBy(json)),
    guarded: Object.fromEntries(
      guarded.flatMap(([name, value]) => (value === undefined ? [] : [[name, canonical(value)]])),
    ),
    rest: canonical({ ...rest, "autoload-dev": namespaces }),
  };
}
