import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Environment } from "@brunchkit/sandbox/internal";
import { replaceFile } from "@brunchkit/state-folder/internal";
import { badEnvironment, badInput } from "../cook-error.js";

/** Where the built-in agent's key comes from. The environment wins over the file. */
export interface KeyState {
  readonly source: "environment" | "file" | null;
  readonly file: string;
}

/** The user's own folder, which no project holds and which confined commands cannot read. */
export function configFolder({ XDG_CONFIG_HOME = "", HOME }: Environment): string {
  return path.join(
    path.isAbsolute(XDG_CONFIG_HOME) ? XDG_CONFIG_HOME : path.join(HOME || homedir(), ".config"),
    "brunch",
  );
}

const keyFile = (env: Environment): string => path.join(configFolder(env), "anthropic-key");

const isInEnvironment = (env: Environment): boolean =>
  Boolean(env["ANTHROPIC_API_KEY"]?.trim() || env["ANTHROPIC_AUTH_TOKEN"]?.trim());

function storedKey(env: Environment): string | undefined {
  try {
    return readFileSync(keyFile(env), "utf8").trim() || undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw badEnvironment(
      "unreadable-key",
      `Cannot read the stored key: ${message}`,
      "Remove that file, or set ANTHROPIC_API_KEY.",
    );
  }
}

/** Says where the built-in agent's key would come from, and never what it is. */
export const keyState = (env: Environment = process.env): KeyState => ({
  source: isInEnvironment(env) ? "environment" : storedKey(env) ? "file" : null,
  file: keyFile(env),
});

/** For the built-in agent alone. Another may be signed in to a subscription, which a key would silently replace. */
export const withStoredKey = (env: Environment): Environment =>
  isInEnvironment(env) ? env : { ...env, ANTHROPIC_API_KEY: storedKey(env) };

/** Keeps a key where only the user can read it. Null forgets it. Throws a `CookError`. */
export function storeKey(key: string | null, env: Environment = process.env): void {
  const file = keyFile(env);
  if (key !== null && !/^[!-~]{8,1000}$/.test(key.trim()))
    throw badInput(
      "malformed-key",
      "That is not a key: one has 8 to 1,000 ASCII characters, and no spaces.",
      "Copy it again.",
    );
  try {
    if (key === null) return rmSync(file, { force: true });
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, `${key.trim()}\n`, 0o600);
  } catch (error) {
    throw badEnvironment(
      "cannot-store-key",
      (error as Error).message,
      `Check that ${path.dirname(file)} can be written.`,
    );
  }
}
