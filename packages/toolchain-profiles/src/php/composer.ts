import { canonical, type JsonObject, objectOf, parseObject, stringsOf } from "../json.js";
import type { Listing } from "../listing.js";
import type { Gate, Invocation, Manifest, Place } from "../profile.js";
import { firstIn } from "../recipe/suite-signs.js";
import { join } from "../repo-path.js";
import { wrapped } from "../shell.js";

type Folder = { readonly listing: Listing; readonly root: string };

/** A project's composer.json, or nothing if it has none. */
export const composerOf = ({ listing, root }: Folder): JsonObject | undefined =>
  parseObject(listing.texts.get(join(root, "composer.json")) ?? "");

/** The packages that a composer.json asks for, to their versions. */
export const requiredBy = (json: JsonObject | undefined): ReadonlyMap<string, string> =>
  new Map([...stringsOf(json?.require), ...stringsOf(json?.["require-dev"])]);

const composer = ({ root }: Place, ...args: readonly string[]): Invocation => ({
  argv: ["composer", "--no-interaction", ...args],
  cwd: root,
});

const isLocked = ({ listing, root }: Place): boolean => firstIn(listing, root, ["composer.lock"]) !== undefined;

/** Installs the project's packages. A library keeps no lockfile, and is left with none. */
export function setup(place: Place): Invocation[] {
  if (!composerOf(place)) return [];
  const install = composer(place, "install", "--no-progress");
  return [isLocked(place) ? install : wrapped('"$@" && rm -f composer.lock', install)];
}

/** Locks what was added, and moves nothing else that it need not. */
export const relock = (place: Place): Invocation[] =>
  isLocked(place) ? [composer(place, "update", "--no-install", "--no-scripts", "--minimal-changes")] : [];

/** A map of classes lists the project's own files, so a new class is not found until it is made again. */
export const regenerate = (place: Place): Invocation[] =>
  /"classmap"|"optimize-autoloader":true|"classmap-authoritative":true/.test(canonical(composerOf(place) ?? {}))
    ? [composer(place, "dump-autoload")]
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
export function gates(place: Place): Gate[] {
  const packages = [...requiredBy(composerOf(place)).keys()];
  return CHECKERS.filter(({ from }) => packages.some((name) => from.test(name)))
    .filter(({ configs }) => firstIn(place.listing, place.root, configs) !== undefined)
    .map(({ name }) => ({ name, argv: [`vendor/bin/${name}`], cwd: place.root }));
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
