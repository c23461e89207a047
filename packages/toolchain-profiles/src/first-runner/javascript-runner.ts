import { type Package, packageAt } from "../javascript/workspace/package-json.js";
import { packagesOf } from "../javascript/workspace/workspace.js";
import { parseObject } from "../json.js";
import type { Listing } from "../listing.js";
import { join } from "../repo-path.js";
import type { FirstRunner } from "./first-runner.js";
import { setInJson } from "./set-in-json.js";
import { codeIn } from "./source-files.js";

/** What `npm init` writes. */
const PLACEHOLDER = /^\s*(echo\s+["']?Error: no test specified["']?\s*&&\s*exit 1)?\s*$/;
const RUNNERS = ["mocha", "ava", "tap", "tape", "jasmine", "uvu", "karma", "qunit", "cypress", "@playwright/test"];
const NEEDS_COMPILING = /(?<!\.d)\.([cm]?tsx?|jsx|vue|svelte)$/;

/** Vitest for a package whose code Node cannot load as it is, and Node's own runner for any other. */
export function javascriptRunner(listing: Listing, root: string): FirstRunner | undefined {
  const file = join(root, "package.json");
  const text = listing.texts.get(file);
  if (text === undefined || !parseObject(text) || packagesOf(listing, root).some(hasRunner)) return undefined;
  const isCompiled =
    listing.files.includes(join(root, "tsconfig.json")) ||
    codeIn(listing, root).some((each) => NEEDS_COMPILING.test(each));
  const scripted = setInJson(text, ["scripts", "test"], isCompiled ? "vitest run" : "node --test");
  if (scripted === undefined) return undefined;
  if (!isCompiled) return { profile: "node-test", name: "node --test", files: { [file]: scripted } };
  const installed = setInJson(scripted, ["devDependencies", "vitest"], vitestFor(packageAt(listing, root)));
  return installed === undefined ? undefined : { profile: "node-vitest", name: "Vitest", files: { [file]: installed } };
}

const hasRunner = ({ scripts, dependencies }: Package): boolean =>
  !PLACEHOLDER.test(scripts.get("test") ?? "") || RUNNERS.some((name) => dependencies.has(name));

/** npm refuses to install Vitest 4 beside a Vite before 6, or Node's types from before 20. */
function vitestFor({ dependencies }: Package): string {
  const isBefore = (name: string, major: number): boolean =>
    Number(/\d+/.exec(dependencies.get(name) ?? "")?.[0]) < major;
  return isBefore("vite", 6) || isBefore("@types/node", 20) ? "^3.2.4" : "^4.1.12";
}
