import { withoutByteOrderMark } from "@brunchkit/documents/internal/text";
import { packageAt } from "../javascript/workspace/package-json.js";
import { firstIn, type Listing } from "../listing.js";
import { at, objectOf, parseToml, parseYaml, textOf } from "../parsed-data.js";
import { quoted } from "../shell.js";
import { HOOK_FOLDERS, HUSKY_HOOK, LEFTHOOK, LINT_STAGED, SCRIPT_TABLES } from "./hook-files.js";
import type { Hook, Stage } from "./hook.js";
import { preCommitHooks } from "./pre-commit-config.js";

/**
 * The hooks that a commit declares for a stage, whether or not anyone has installed them. `hooksPath` is the folder that
 * git is set to take hooks from, from the repository's root.
 */
export function findHooks(listing: Listing, stage: Stage, hooksPath?: string): Hook[] {
  const written = [...husky(listing, stage), ...inTables(listing, stage), ...inFolder(listing, stage, hooksPath)];
  const hooks = [...written, ...lefthook(listing, stage), ...preCommitHooks(listing, stage)];
  if (stage === "pre-commit") return hooks.length > 0 ? hooks : lintStaged(listing);
  // A manager may be missing here though commitlint is not, so only a plain script stands for it.
  return written.some(({ script }) => script.includes("commitlint")) ? hooks : [...hooks, ...commitlint(listing)];
}

/** Whether a commit has rules for commitlint. */
export const hasCommitlint = (listing: Listing): boolean => commitlint(listing).length > 0;

const textIn = ({ texts }: Listing, file: string): string =>
  withoutByteOrderMark(texts.get(file) ?? "").replaceAll("\r\n", "\n");

/** Husky before version 9 has each hook load a file that only its installer writes. */
const LOADS_HUSKY = /^\s*(\.|source) .*\/husky\.sh"?\s*$/gm;

function husky(listing: Listing, stage: Stage): Hook[] {
  const files = [...listing.texts.keys()].filter((file) => HUSKY_HOOK.exec(file)?.[1] === stage);
  const source = files.find((file) => file.startsWith(".husky/")) ?? files[0];
  if (source === undefined) return [];
  return [{ name: `${stage} (husky)`, script: textIn(listing, source).replace(LOADS_HUSKY, ""), source }];
}

/** The managers that take a line of shell for each hook, from package.json or a file of their own. */
function inTables(listing: Listing, stage: Stage): Hook[] {
  return SCRIPT_TABLES.flatMap(({ manager, files, path }) =>
    files.flatMap((source) => {
      if (!listing.texts.has(source)) return [];
      const settings = source === "package.json" ? packageAt(listing, "").json : parseYaml(textIn(listing, source));
      const line = textOf(at(settings, [...path, stage].join(".")));
      // Each of them has its own way to give a hook git's arguments.
      const script = `export HUSKY_GIT_PARAMS="$*" GIT_PARAMS="$*"\n${line}`;
      return line === "" ? [] : [{ name: `${stage} (${manager})`, script, source, typed: line }];
    }),
  );
}

function inFolder(listing: Listing, stage: Stage, hooksPath: string | undefined): Hook[] {
  const folders = [...(hooksPath === undefined ? [] : [hooksPath]), ...HOOK_FOLDERS];
  const source = firstIn(
    listing,
    "",
    folders.map((folder) => `${folder}/${stage}`),
  );
  return source === undefined || HUSKY_HOOK.test(source) ? [] : [programAsHook(source)];
}

/** A hook that is a program in the repository. */
export const programAsHook = (source: string): Hook => ({
  name: source,
  script: `${quoted(`./${source}`)} "$@"`,
  source,
  typed: `./${source}`,
});

function lefthook(listing: Listing, stage: Stage): Hook[] {
  const source = firstIn(listing, "", LEFTHOOK);
  if (source === undefined) return [];
  const text = textIn(listing, source);
  if (!(stage in objectOf(source.endsWith(".toml") ? parseToml(text) : parseYaml(text)))) return [];
  const typed = `lefthook run ${stage}`;
  return [{ name: `${stage} (lefthook)`, script: `${typed} "$@"`, source, typed }];
}

function lintStaged(listing: Listing): Hook[] {
  const { json, dependencies } = packageAt(listing, "");
  if (!dependencies.has("lint-staged")) return [];
  const source = "lint-staged" in json ? "package.json" : listing.files.find((file) => LINT_STAGED.test(file));
  return source === undefined ? [] : [{ name: "lint-staged", script: "lint-staged", source }];
}

const COMMITLINT = /^(\.config\/)?(\.?commitlintrc(\.\w+)?|commitlint\.config\.\w+)$/;

function commitlint(listing: Listing): Hook[] {
  const source =
    listing.files.find((file) => COMMITLINT.test(file)) ??
    ("commitlint" in packageAt(listing, "").json ? "package.json" : undefined);
  return source === undefined ? [] : [{ name: "commitlint", script: 'commitlint --edit "$1"', source }];
}
