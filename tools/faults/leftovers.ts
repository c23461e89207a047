import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Stage } from "./stage.js";

export const namesIn = (folder: string, recursive = false): string[] =>
  existsSync(folder) ? readdirSync(folder, { recursive, encoding: "utf8" }) : [];

/** The folder in which a landing in this checkout keeps its record, if there is one. */
export function landingFolderOf(checkout: string): string | undefined {
  const name = namesIn(path.join(checkout, ".git")).find((each) => each.startsWith("brunch-landing-"));
  return name && path.join(checkout, ".git", name);
}

/** What Brunch has left in a checkout's git folder and among its worktrees. */
export const leftoversOf = ({ env }: Stage, checkout: string): string[] => [
  ...namesIn(path.join(env["BRUNCH_HOME"] ?? "", "worktrees")),
  ...namesIn(path.join(checkout, ".git"), true).filter((name) => /^worktrees\/|^brunch-landing-|\.lock$/.test(name)),
];
