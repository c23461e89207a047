import path from "node:path";
import { BRUNCH_IDENTITY } from "../identity.js";

/** A setting of git's, with its key as `git config --list` spells it. */
export interface Setting {
  readonly scope: string;
  readonly key: string;
  readonly value: string;
}

type ConfigEntry = readonly [key: string, value: string];

/** What decides how files are read and written, whose they are, and where objects that a partial clone lacks are found. */
const CARRIED = new RegExp(
  [
    /^filter\./,
    /^diff\..+\.textconv$/,
    /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode)$/,
    /^user\.(name|email)$/,
    /^remote\..+\.(url|fetch|promisor|partialclonefilter)$/,
    /^submodule\.(.+\.)?(url|active)$/,
    /^extensions\.(objectformat|partialclone)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const NO_PUSH = "nothing-is-pushed-from-a-worktree";

/** The config of a worktree's own repository, from the settings of the user's, whose checkout is at `root`. */
export function ownConfig(users: readonly Setting[], root: string): string {
  const carried = users.filter(({ key }) => CARRIED.test(key));
  const hasSharedHooks = users.some(({ scope, key }) => key === "core.hookspath" && /^(global|system)$/.test(scope));
  const { name, email } = BRUNCH_IDENTITY.author;
  const settings: ConfigEntry[] = [
    ["core.repositoryformatversion", carried.some(({ key }) => key.startsWith("extensions.")) ? "1" : "0"],
    ["user.name", name],
    ["user.email", email],
    ...carried.flatMap(({ key, value }): ConfigEntry[] => [
      [key, key.endsWith(".url") ? addressOf(value, root) : value],
      ...(/^remote\..+\.url$/.test(key) ? [[key.replace(/url$/, "pushurl"), NO_PUSH] as const] : []),
    ]),
    // The user's global config is still read here. An installer of hooks would write to the folder that it names.
    ...(hasSharedHooks ? [["core.hookspath", ".git/hooks"] as const] : []),
    ["core.fsmonitor", "false"],
    ["commit.gpgsign", "false"],
    ["tag.gpgsign", "false"],
    ["gc.auto", "0"],
    ["maintenance.auto", "false"],
  ];
  return settings.map(lineOf).join("");
}

/** Tests that make repositories of their own need these. */
const GLOBAL = /^(user\.(name|email)|init\.defaultbranch|core\.(autocrlf|eol)|safe\..+|filter\..+|protocol\..*allow)$/;

/** A global config with what is harmless of the user's, and of the files that theirs includes. */
export const globalConfig = (users: readonly Setting[]): string =>
  users
    .filter(({ scope, key }) => scope === "global" && GLOBAL.test(key))
    .map(({ key, value }) => lineOf([key, value]))
    .join("");

/** A remote's address, without credentials, and the same from any folder. */
const addressOf = (url: string, root: string): string =>
  /^[^/]+:/.test(url) ? url.replace(/^(https?:\/\/)[^/]*@/, "$1") : path.resolve(root, url);

function lineOf([key, value]: ConfigEntry): string {
  const [section, ...rest] = key.split(".");
  const name = rest.pop();
  return `[${section}${rest.length > 0 ? ` ${quoted(rest.join("."))}` : ""}]\n\t${name} = ${quoted(value)}\n`;
}

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
