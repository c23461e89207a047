import { createHash } from "node:crypto";
import { homedir } from "node:os";
import path from "node:path";
import { realPathOf, statOf, textOf } from "./look.js";

/** Environment variables. */
export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Where the state of a folder's repository is: `brunch` in git's common folder or, outside a repository, a folder in the
 * user's own state. It makes nothing, moves nothing and starts no process.
 */
export function stateFolder(dir: string, env: Environment = process.env): string {
  const checkout = findCheckout(dir, env);
  return checkout ? path.join(checkout.commonDir, "brunch") : stateWithoutRepository(realPathOf(dir), env);
}

/** The top of the checkout that holds a folder, if any does. */
export const checkoutRoot = (dir: string, env: Environment = process.env): string | undefined =>
  findCheckout(dir, env)?.root;

/** The user's own folder for what belongs to no repository. */
export function userStateFolder(env: Environment): string {
  const states = env["XDG_STATE_HOME"] || path.join(env["HOME"] || homedir(), ".local/state");
  return path.resolve(env["BRUNCH_HOME"] || path.join(states, "brunch"));
}

export function stateWithoutRepository(folder: string, env: Environment): string {
  const name = path.basename(folder).replace(/[^\w-]/g, "_");
  return path.join(userStateFolder(env), "folders", `${name.slice(0, 40)}-${digestOf(folder)}`);
}

/** Sixteen hex digits that stand for some content. They are stored, and name folders, so they must never change. */
export const digestOf = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex").slice(0, 16);

/** Looks upward as git does: not onto another file system, and not into a ceiling. */
function findCheckout(dir: string, env: Environment): { root: string; commonDir: string } | undefined {
  const ceilings = (env["GIT_CEILING_DIRECTORIES"] ?? "")
    .split(":")
    .filter((each) => each.startsWith("/"))
    .map(realPathOf);
  const crosses = /^(1|true|yes|on)$/i.test(env["GIT_DISCOVERY_ACROSS_FILESYSTEM"] ?? "");
  for (let root = realPathOf(dir); ; root = path.dirname(root)) {
    const commonDir = commonDirOf(root);
    if (commonDir !== undefined) return { root, commonDir };
    const parent = path.dirname(root);
    const device = statOf(root)?.dev;
    if (parent === root || ceilings.includes(parent)) return undefined;
    if (!crosses && device !== undefined && device !== statOf(parent)?.dev) return undefined;
  }
}

/** In a linked worktree or a submodule, `.git` is a file that points onward. */
function commonDirOf(root: string): string | undefined {
  const entry = path.join(root, ".git");
  const pointer = statOf(entry)?.isFile() ? /^gitdir: (.+)/.exec(textOf(entry) ?? "")?.[1] : undefined;
  const own = realPathOf(pointer === undefined ? entry : path.resolve(root, pointer));
  if (!statOf(path.join(own, "HEAD"))) return undefined;
  return realPathOf(path.resolve(own, textOf(path.join(own, "commondir"))?.trim() ?? "."));
}
