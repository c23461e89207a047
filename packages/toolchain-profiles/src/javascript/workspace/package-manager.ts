import type { Listing } from "../../listing.js";
import { objectOf, textOf } from "../../parsed-data.js";
import type { Invocation, ProjectContext } from "../../profile.js";
import { absolute, isInside, join, relative, upwards } from "../../repo-path.js";
import { testCommands } from "../scripts/script-command.js";
import { packageAt } from "./package-json.js";
import { bunfigAt, dependenciesFirst, LOCKFILES, type PackageWorkspace, workspaceOf } from "./workspace.js";

/** The package manager that a project uses, and the workspace that it installs. */
export interface PackageManager extends PackageWorkspace {
  readonly kind: keyof typeof COMMANDS;
  /** The path of its lockfile, where the repository has one. */
  readonly lockfile: string | undefined;
  /** Yarn's Plug'n'Play loader is committed, so there is no node_modules to run from. */
  readonly plugAndPlay: boolean;
  /** A member's programs are installed at the top where they can be, and not beside each package that asks for them. */
  readonly hoists: boolean;
}

const NPM = "--include=dev --no-audit --no-fund --prefer-offline --loglevel=error";
// A file that is linked from a shared store is one file in every worktree, so an agent's edit would reach the verifier.
// Where pnpm 10 cannot clone, its `clone-or-copy` still leaves hard links.
const PNPM =
  "--prod=false --prefer-offline --reporter=append-only --config.confirmModulesPurge=false " +
  "--package-import-method=copy --config.enableGlobalVirtualStore=false";
const BUN = "--no-progress --backend=copyfile";
const YARN = "--production=false --prefer-offline --non-interactive --no-progress";

const COMMANDS = {
  npm: {
    frozen: `npm ci ${NPM}`,
    unlocked: `npm install --no-package-lock ${NPM}`,
    relock: `npm install --package-lock-only --ignore-scripts ${NPM}`,
    run: "npm run --silent",
  },
  pnpm: {
    frozen: `pnpm install --frozen-lockfile ${PNPM}`,
    unlocked: `pnpm install --no-lockfile --no-frozen-lockfile ${PNPM}`,
    relock: `pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts ${PNPM}`,
    run: "pnpm run",
  },
  bun: {
    frozen: `bun install --frozen-lockfile ${BUN}`,
    unlocked: `bun install --no-save ${BUN}`,
    relock: `bun install --lockfile-only --ignore-scripts ${BUN}`,
    run: "bun run --silent",
  },
  yarn: {
    frozen: `yarn install --frozen-lockfile ${YARN}`,
    unlocked: `yarn install --no-lockfile ${YARN}`,
    relock: `yarn install --ignore-scripts ${YARN}`,
    run: "yarn --silent run",
  },
  berry: {
    frozen: "yarn install --immutable",
    unlocked: "yarn install --no-immutable",
    relock: "yarn install --no-immutable --mode=update-lockfile",
    run: "yarn run",
  },
};

/** Picks by the `packageManager` field, then by the lockfile, then by a manager's own files; else npm. */
export function packageManagerOf({ listing, root }: ProjectContext): PackageManager {
  const workspace = workspaceOf(listing, root);
  const find = (names: readonly string[]) =>
    names.map((name) => join(workspace.top.folder, name)).find((file) => listing.files.includes(file));
  const [declared, version] = textOf(workspace.top.json.packageManager).split("@");
  const names = ["pnpm", "bun", "yarn", "npm"] as const;
  const name =
    names.find((each) => each === declared) ??
    names.find((each) => find(LOCKFILES[each])) ??
    (find(["pnpm-workspace.yaml"]) ? "pnpm" : find([".yarnrc.yml"]) ? "yarn" : undefined) ??
    (usesBun(listing, workspace) ? "bun" : "npm");
  const berry = name === "yarn" && (declared === "yarn" ? !/^[01]\./.test(version ?? "") : !!find([".yarnrc.yml"]));
  const lockfile = find(LOCKFILES[name]);
  return {
    ...workspace,
    kind: berry ? "berry" : name,
    lockfile,
    plugAndPlay: berry && !!find([".pnp.cjs", ".pnp.js"]),
    hoists: name === "bun" ? bunHoists(listing, workspace, lockfile) : name === "npm" || berry,
  };
}

const usesBun = (listing: Listing, { top }: PackageWorkspace): boolean =>
  listing.files.includes(join(top.folder, "bunfig.toml")) ||
  top.dependencies.has("@types/bun") ||
  testCommands(top).some(({ words }) => words[0] === "bun");

/** Bun isolates a workspace's packages, unless its config says otherwise or its lockfile is from before it did. */
function bunHoists(listing: Listing, { top, members }: PackageWorkspace, lockfile: string | undefined): boolean {
  const { linker } = objectOf(bunfigAt(listing, join(top.folder, "bunfig.toml"))?.install);
  if (linker !== undefined) return linker !== "isolated";
  const isOld = lockfile !== undefined && !/"configVersion": *[1-9]/.test(listing.texts.get(lockfile) ?? "");
  return members.length === 0 || isOld;
}

/** Installs what the lockfile says or, with none, what the manifests say. */
export function setup(context: ProjectContext): Invocation[] {
  const manager = packageManagerOf(context);
  if (manager.top.dependencies.size === 0 && manager.members.length === 0 && !manager.plugAndPlay) return [];
  const commands = COMMANDS[manager.kind];
  // Bun's default differs from release to release, and `programOf` must know the layout.
  const layout = manager.kind === "bun" ? [`--linker=${manager.hoists ? "hoisted" : "isolated"}`] : [];
  return [invoke(manager, manager.top.folder, manager.lockfile ? commands.frozen : commands.unlocked, ...layout)];
}

/** Holds each package manager to a cache under the home folder. */
export function cacheVariables(context: ProjectContext): Record<string, string> {
  const { kind } = packageManagerOf(context);
  return {
    npm_config_cache: ".npm",
    // As root, Yarn 1 looks in /usr/local.
    ...(kind === "yarn" && { YARN_CACHE_FOLDER: ".cache/yarn" }),
    // pnpm's usual folder also holds its program, which is the user's. And unless it is told where its store is, pnpm
    // drops one that it cannot link from, and downloads everything again.
    ...(kind === "pnpm" && {
      PNPM_HOME: ".cache/pnpm-home",
      npm_config_store_dir: ".cache/pnpm-store",
      pnpm_config_store_dir: ".cache/pnpm-store",
    }),
  };
}

const INSTALL_SCRIPTS = ["install", "postinstall", "prepublish", "prepare"];

const NOT_RUN_ON_INSTALL: Partial<Record<PackageManager["kind"], readonly string[]>> = {
  berry: ["prepublish", "prepare"],
  bun: ["prepublish"],
  pnpm: ["prepublish"],
};

/** The project's own install scripts, the members' first. A package manager runs each one's `pre` and `post` with it. */
export function regenerate(context: ProjectContext): Invocation[] {
  const manager = packageManagerOf(context);
  if (setup(context).length === 0) return [];
  const names = INSTALL_SCRIPTS.filter((name) => !NOT_RUN_ON_INSTALL[manager.kind]?.includes(name));
  return [...dependenciesFirst(manager.members, manager.members), manager.top].flatMap(({ folder, scripts }) =>
    names
      .filter((name) => name !== "postinstall" || !scripts.has("install"))
      // Checks have already run the tests, and at red those are meant to fail.
      .filter((name) => name !== "prepublish" || !/\btest\b/.test(scripts.get(name) ?? ""))
      .filter((name) => !ONLY_SETS_HOOKS.test(scripts.get(name) ?? ""))
      .map((name) => runScript(manager, folder, name)),
  );
}

const ONLY_SETS_HOOKS = /^((npx )?(husky|simple-git-hooks|lefthook|patch-package)( install)?( \|\| true)?)?$/;

/** Brings the lockfile into line with the manifests. A project that keeps none is not given one. */
export function relock(context: ProjectContext): Invocation[] {
  const manager = packageManagerOf(context);
  return manager.lockfile ? [invoke(manager, manager.top.folder, COMMANDS[manager.kind].relock)] : [];
}

/** Runs one of a package's scripts. */
export const runScript = (manager: PackageManager, folder: string, script: string): Invocation =>
  invoke(manager, folder, COMMANDS[manager.kind].run, script);

/** The start of an argv that runs `node`, or a dependency's program, from a folder. It never fetches anything. */
export function programOf(context: ProjectContext, folder: string, name: string): string[] {
  const manager = packageManagerOf(context);
  if (name === "node") return manager.plugAndPlay ? ["yarn", "node"] : ["node"];
  const { top } = manager;
  const reach = upwards(folder).filter((each) => isInside(top.folder, each));
  const owner =
    reach.map((each) => packageAt(context.listing, each)).find((each) => each.dependencies.has(name)) ?? top;
  if (manager.plugAndPlay) return ["yarn", "run", ...(owner.folder === top.folder ? ["-T"] : []), "-B", name];

  const lock = context.listing.texts.get(manager.lockfile ?? "");
  const lockedIn = (each: string) => lock?.includes(`"${join(relative(top.folder, each), "node_modules", name)}":`);
  const clashes =
    (top.dependencies.has(name) && top.dependencies.get(name) !== owner.dependencies.get(name)) ||
    (manager.kind === "bun" && lock?.includes(`"${textOf(owner.json.name)}/${name}":`) === true);
  const hoists = manager.hoists && !clashes;
  const home = reach.find(lockedIn) ?? (hoists ? top : owner).folder;
  return [absolute(context.checkout, home, "node_modules/.bin", name)];
}

function invoke(manager: PackageManager, cwd: string, command: string, ...more: string[]): Invocation {
  const env = {
    // Left alone, Corepack writes a `packageManager` field into package.json and waits for a yes before a download.
    COREPACK_ENABLE_AUTO_PIN: "0",
    COREPACK_ENABLE_DOWNLOAD_PROMPT: "0",
    npm_config_update_notifier: "false",
    ...(manager.kind === "berry" && { YARN_ENABLE_TELEMETRY: "0", YARN_NM_MODE: "classic" }),
    ...(manager.kind === "bun" && { BUN_INSTALL_GLOBAL_STORE: "0" }),
    // An uncommitted Plug'n'Play loader is an ignored file, and would not outlast the clearing of a worktree.
    ...(manager.kind === "berry" && !manager.plugAndPlay && { YARN_NODE_LINKER: "node-modules" }),
  };
  return { argv: [...command.split(" "), ...more], cwd, env };
}
