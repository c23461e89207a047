import { isCheckName, isOtherWork } from "../../checks/command-kind.js";
import { isObject, objectOf, textOf, textsOf } from "../../parsed-data.js";
import type { Gate, Invocation, ProjectContext, Toolchain } from "../../profile.js";
import { absolute, join } from "../../repo-path.js";
import { testCommands } from "../scripts/script-command.js";
import type { Package } from "../workspace/package-json.js";
import { denoPackages, denoWorkspace } from "./deno-config.js";

/**
 * Deno runs dependencies straight from its cache, or hard-links them from there, so each worktree gets a cache of its
 * own. Inside node_modules it is kept between uses, and Deno's own tools do not look into it.
 */
export const denoEnvironment = (context: ProjectContext): Record<string, string> => ({
  DENO_DIR: absolute(context.checkout, denoWorkspace(context)[0].folder, "node_modules/.cache/deno"),
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PROMPT: "1",
  NO_COLOR: "1",
});

/** Whether the workspace keeps a lockfile. */
export function isLocked(context: ProjectContext): boolean {
  const [{ folder, json }] = denoWorkspace(context);
  const name = textOf(isObject(json.lock) ? json.lock.path : json.lock) || "deno.lock";
  return json.lock !== false && context.listing.files.includes(join(folder, name));
}

/** Installs what the lockfile says or, with none, what the manifests say. */
export const setup: Toolchain["setup"] = (context) => {
  const packages = denoWorkspace(context);
  const needed =
    isLocked(context) || packages.some(({ dependencies, json }) => dependencies.size > 0 || "importMap" in json);
  return needed ? [invoke(context, packages[0].folder, "install", isLocked(context) ? "--frozen" : "--no-lock")] : [];
};

/** Brings the lockfile into line with the manifests. A project that keeps none is not given one. */
export const relock: Toolchain["relock"] = (context) =>
  isLocked(context) ? [invoke(context, denoWorkspace(context)[0].folder, "install", "--frozen=false")] : [];

/** The tasks that are named as checks: the root's, and each member's that the root has none of by that name. */
export const gates: Toolchain["gates"] = (context) => {
  const packages = denoPackages(context);
  const [root] = packages;
  return packages.flatMap((pack) =>
    [...pack.scripts.keys()]
      .filter((task) => isCheckName(task) && !isOtherWork(task) && (pack === root || !root.scripts.has(task)))
      .map((task): Gate => ({
        name: pack === root ? task : `${task} (${pack.folder})`,
        origin: "declared",
        ...runTask(context, pack.folder, task),
      })),
  );
};

/** The root's test task, or else each member's. */
export const testCommand = (context: ProjectContext): Invocation[] => {
  const tested = denoPackages(context).filter(({ scripts }) => scripts.has("test"));
  return (tested[0]?.folder === context.root ? tested.slice(0, 1) : tested)
    .filter((pack) => !testCommands(pack).some(({ words }) => words.some((word) => word.startsWith("--watch"))))
    .map(({ folder }) => ({ ...runTask(context, folder, "test"), online: true }));
};

/** The runner is started directly, so what a test task depends on, and a build that it calls, would otherwise never run. */
export const build: Toolchain["build"] = (context) =>
  denoPackages(context).flatMap((pack) =>
    [...new Set([...preparations(pack), ...beforeTests(pack)])].map((task) => runTask(context, pack.folder, task)),
  );

const beforeTests = (pack: Package): string[] => [
  ...(pack.scripts.has("pretest") ? ["pretest"] : []),
  ...testCommands(pack).flatMap(({ via }) => via.find((task) => /^(build|compile)(:|$)/.test(task)) ?? []),
];

/** The test task's dependencies, but for those that test or check. */
function preparations(pack: Package): string[] {
  const checks = testCommands(pack).filter(({ words }) => /^deno (test|lint|fmt|check)\b/.test(words.join(" ")));
  return textsOf(objectOf(objectOf(pack.json.tasks).test).dependencies).filter(
    (task) => pack.scripts.has(task) && !checks.some(({ via }) => via.includes(task)),
  );
}

const runTask = (context: ProjectContext, folder: string, task: string): Invocation =>
  invoke(context, folder, "task", "--quiet", task);

const invoke = (context: ProjectContext, cwd: string, ...words: string[]): Invocation => ({
  argv: ["deno", ...words],
  cwd,
  env: denoEnvironment(context),
});
