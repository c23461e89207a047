import path from "node:path";
import type { Environment } from "@brunchkit/sandbox/internal";

/** Places under the user's home, and the variables that put them elsewhere. The most particular comes first. */
const MOVED_BY = [
  [".npmrc", "npm_config_userconfig"],
  [".npmrc", "NPM_CONFIG_USERCONFIG"],
  [".cargo", "CARGO_HOME"],
  [".gradle", "GRADLE_USER_HOME"],
  [".config/composer", "COMPOSER_HOME"],
  [".local/share/uv/python", "UV_PYTHON_INSTALL_DIR"],
  [".cache", "XDG_CACHE_HOME"],
  [".config", "XDG_CONFIG_HOME"],
  [".local/share", "XDG_DATA_HOME"],
  [".local/state", "XDG_STATE_HOME"],
] as const;

/** These only say where a cache of the user's is. */
const OF_CACHES = new RegExp(
  "^(GO(MOD)?CACHE|GOPATH|(PNPM|COREPACK)_HOME|p?npm_config_(cache|store_dir)|YARN_(CACHE|GLOBAL)_FOLDER|" +
    "(UV|PIP|POETRY|COMPOSER|BUN_INSTALL)_CACHE_DIR|(DENO|CCACHE)_DIR|NUGET_PACKAGES)$",
  "i",
);

/** Where the user has what is usually at `location` under their home. */
export function usersOwn(location: string, env: Environment): string {
  const [usual = "", name = "HOME"] =
    MOVED_BY.find(([start, variable]) => `${location}/`.startsWith(`${start}/`) && env[variable]) ?? [];
  return path.join(env[name] || NO_HOME, location.slice(usual.length));
}

/** The sandbox has everything at its usual place, so a variable that says otherwise would mislead. */
export const movesAHomePath = (name: string): boolean =>
  OF_CACHES.test(name) || MOVED_BY.some(([, variable]) => variable === name);

/** The home of a user who has none that can be hidden. It is in the sandbox's own temporary folder. */
export const NO_HOME = "/tmp/home";
