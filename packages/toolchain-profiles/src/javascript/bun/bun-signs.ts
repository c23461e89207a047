import type { Listing } from "../../listing.js";
import { join } from "../../repo-path.js";
import type { Sign } from "../../stack.js";
import { scriptSigns } from "../runner/runner-stack.js";
import { testCommands } from "../scripts/script-command.js";
import { packageAt } from "../workspace/package-json.js";
import { bunfigAt, LOCKFILES, packagesOf, workspaceOf } from "../workspace/workspace.js";
import { findBunTest } from "./bun-command.js";

/** Signs that a project tests with Bun, and does not only install with it. */
export function bunSigns(listing: Listing, root: string): Sign[] {
  const config = join(root, "bunfig.toml");
  const seen = [
    ...(bunfigAt(listing, config)?.test === undefined ? [] : [`${config} configures bun test`]),
    ...(namesAnotherRunner(listing, root) ? [] : usesBun(listing, root)),
  ];
  return [
    ...scriptSigns(listing, root, "bun test", findBunTest),
    ...seen.map((each): Sign => ({ weight: "has", seen: each })),
  ];
}

/** `bun init` writes no test script, so Bun's runner is the default of a project that names no other. */
function usesBun(listing: Listing, root: string): string[] {
  const { top } = workspaceOf(listing, root);
  const lockfiles = LOCKFILES.bun.map((name) => join(top.folder, name)).filter((file) => listing.files.includes(file));
  const typed = packageAt(listing, root).dependencies.has("@types/bun");
  return [
    ...lockfiles.map((file) => `there is a ${file}, and no other runner`),
    ...(typed ? [`${join(root, "package.json")} depends on @types/bun, and on no other runner`] : []),
  ];
}

const namesAnotherRunner = (listing: Listing, root: string): boolean =>
  [workspaceOf(listing, root).top, ...packagesOf(listing, root)].some(
    (pack) =>
      ["vitest", "jest", "mocha", "ava", "tap", "tape", "@playwright/test"].some((runner) =>
        pack.dependencies.has(runner),
      ) || testCommands(pack).some(({ words }) => words[0] !== "echo" && words[0] !== "exit"),
  );
