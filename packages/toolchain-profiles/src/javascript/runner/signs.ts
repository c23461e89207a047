import type { Listing } from "../../listing.js";
import { join } from "../../repo-path.js";
import type { Sign } from "../../stack.js";
import type { Package } from "../workspace/package-json.js";
import { packagesOf } from "../workspace/workspace.js";
import { type FindRunner, runnerCommands } from "../scripts/script-command.js";

/** A sign for each of the project's packages whose test script starts the runner. */
export const scriptSigns = (listing: Listing, root: string, runner: string, find: FindRunner): Sign[] =>
  packagesOf(listing, root)
    .filter((pack) => runnerCommands(pack, find).length > 0)
    .map((pack) => ({ weight: "runs", seen: `the test script in ${manifestOf(pack)} runs ${runner}` }));

/** A sign for each of the project's packages that depends on the runner. */
export const dependencySigns = (listing: Listing, root: string, runner: string): Sign[] =>
  packagesOf(listing, root)
    .filter((pack) => pack.dependencies.has(runner))
    .map((pack) => ({ weight: "has", seen: `${manifestOf(pack)} depends on ${runner}` }));

const manifestOf = (pack: Package) => join(pack.folder, "package.json");
