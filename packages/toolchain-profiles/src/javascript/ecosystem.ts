import type { ProjectContext, Profile, Toolchain } from "../profile.js";
import { isInside, join } from "../repo-path.js";
import { build } from "./build.js";
import { gates, testCommand } from "./gates.js";
import { scriptEnvironment } from "./script-environment.js";
import { readManifest } from "./workspace/manifest.js";
import { cacheVariables, regenerate, relock, setup } from "./workspace/package-manager.js";
import { BUNFIG, LOCKFILES } from "./workspace/workspace.js";

/** The endings of JavaScript and TypeScript files, as part of a glob. */
export const SOURCE = "{js,cjs,mjs,jsx,cjsx,mjsx,ts,cts,mts,tsx,ctsx,mtsx}";

const CONFIG_FILES = [
  "{vitest,vite}.config.*",
  `{vitest,vite}.*.config.${SOURCE}`,
  `vitest.*.${SOURCE}`,
  "vitest.{workspace,projects}.json",
  `{vitest-setup,setup-vitest,setupVitest,setupTests,setup-tests,test-setup,test.setup}.${SOURCE}`,
  "{jest.config.*,jest.*.json,jest-*.json,jest-preset.*,bunfig*.toml}",
  `{jest.*,jest-setup,setup-jest,setupJest}.${SOURCE}`,
  `{{bun,test}{.,-}preload,bun{.,-}setup,happydom,happy-dom}.${SOURCE}`,
  `{global-setup,globalSetup,global-teardown,globalTeardown}.${SOURCE}`,
  "{.env.test,.env.test.local,node.config.json}",
  "{tsconfig,jsconfig}*.json",
  "{eslint,oxlint,prettier,stylelint,babel}.config.*",
  ".{eslint,oxlint,oxfmt,prettier,stylelint,babel,swc}rc*",
  ".{eslint,oxlint,prettier,stylelint,biome}ignore",
  "{.lintstagedrc*,lint-staged.config.*}",
  "{eslint-suppressions.json,.editorconfig}",
  "{biome,.biome}.{json,jsonc}",
  "{.npmrc,.yarnrc*,.pnpmfile.*,pnpm-workspace.yaml,.corepack.env}",
  ".yarn/{releases,plugins}/**",
  "{turbo.json,turbo.jsonc,nx.json,lerna.json}",
];

/** The part of a profile that does not depend on its runner. */
export interface Ecosystem extends Omit<Profile, "id" | "conventions" | "scaffold" | "toolchain"> {
  readonly toolchain: Omit<Toolchain, "tests" | "targetFor" | "targetProblem">;
}

/** What every profile that installs from npm has in common. */
export const ecosystem: Ecosystem = {
  testFiles: [
    `**/*.{test,spec}.${SOURCE}`,
    // Tests of types, for tsd, Vitest and TSTyche.
    "**/{*.{test-d,spec-d,tst}.{ts,cts,mts,tsx},test-d/**}",
    "**/{test,tests,__tests__,__snapshots__,__mocks__,__fixtures__}/**",
    "**/*.{snap,snapshot}",
  ],
  configFiles: CONFIG_FILES.map((glob) => `**/${glob}`),
  manifests: ["**/package.json"],
  lockfiles: Object.values(LOCKFILES).flatMap((names) => names.map((name) => `**/${name}`)),
  installInputs: ["**/*.prisma", "**/patches/**/*.patch"],
  // Husky writes its folder at each install. Were that not kept, every change to a file would call for another.
  dependencyFolders: ["node_modules", "**/.husky/_/"],
  programFolders: ["node_modules/.bin"],
  leftovers: [
    "/coverage/",
    ".nyc_output/",
    ".eslintcache",
    "*.tsbuildinfo",
    "*.config.*.timestamp-*",
    ".turbo/",
    "npm-debug.log*",
    "yarn-error.log",
    "**/.yarn/install-state.gz",
    "**/.yarn/unplugged/",
  ],
  caches: [".npm", ".bun/install/cache", ".yarn/berry", "Library/Caches/pnpm", "Library/Caches/Yarn"],
  registrySettings: [
    [".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".config/.bunfig.toml"],
    [".config/pnpm", "Library/Preferences/pnpm"].flatMap((folder) => [`${folder}/rc`, `${folder}/config.yaml`]),
  ].flat(),
  registryCredentials: [".config/pnpm/auth.ini", "Library/Preferences/pnpm/auth.ini"],
  // Version managers' shims need theirs to find Node at all. NODE_OPTIONS is left out: it can load anything.
  passEnv: [
    "NVM_*",
    "FNM_*",
    "VOLTA_HOME",
    "ASDF_*",
    "MISE_DATA_DIR",
    "NODENV_*",
    "PNPM_HOME",
    "COREPACK_HOME",
    // The rest decide which version of the package manager runs a script, which must be the one that installed.
    "COREPACK_ENABLE_STRICT",
    "COREPACK_ENABLE_PROJECT_SPEC",
    "pnpm_config_pm_on_fail",
    "npm_config_manage_package_manager_versions",
    "NPM_CONFIG_MANAGE_PACKAGE_MANAGER_VERSIONS",
  ],
  installEnv: [
    "npm_config_*",
    "NPM_CONFIG_*",
    "pnpm_config_*",
    "PNPM_CONFIG_*",
    "YARN_*",
    "BUN_CONFIG_*",
    "COREPACK_*",
    "NPM_TOKEN",
    "NODE_AUTH_TOKEN",
    "NODE_EXTRA_CA_CERTS",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "http_proxy",
    "https_proxy",
    "no_proxy",
  ],
  toolchain: { setup, cacheVariables, relock, regenerate, scriptEnvironment, gates, build, testCommand, readManifest },
};

/** The last line of a profile's conventions. */
export const ADDING_A_DEPENDENCY =
  "Add a dependency with the project's package manager (`npm install NAME` unless the lockfile says otherwise).";

/** Whether a file tells how packages are laid out. The lockfiles say where in a workspace a program is installed. */
export const describesPackages = (path: string): boolean =>
  (/(^|\/)(package\.json|package-lock\.json|bun\.lock|pnpm-workspace\.yaml|tsconfig\.json)$/.test(path) ||
    BUNFIG.test(path)) &&
  !/(^|\/)node_modules\//.test(path);

/** Why no JavaScript runner could take this path as a test file. */
export function sourceProblem({ root }: ProjectContext, target: string): string | undefined {
  if (!isInside(root, join(target))) return `${target} is outside the project in ${root}.`;
  if (/(^|\/)node_modules\//.test(target)) return `${target} is inside node_modules, which is never committed.`;
  if (/\.d\.[cm]?ts$/.test(target)) return `${target} is a declaration file, which holds nothing to run.`;
  if (/\.[cm]?[jt]sx?$/.test(target)) return undefined;
  return `${target} is not a JavaScript or TypeScript file. Name one test file, such as tests/name.test.js.`;
}

/** The text of a JSON file in a scaffold. */
export const jsonFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A new TypeScript project, given what its package.json and its compiler need for one runner. */
export const typescriptProject = (manifest: object, compilerOptions: object): Readonly<Record<string, string>> => ({
  "package.json": jsonFile({ name: "app", version: "0.1.0", private: true, ...manifest }),
  "tsconfig.json": jsonFile({
    compilerOptions: { target: "ES2023", ...compilerOptions, strict: true, noEmit: true, skipLibCheck: true },
    exclude: ["node_modules", "dist"],
  }),
  ".gitignore": "node_modules/\n/dist/\n/coverage/\n",
});

/** The compiler's options where a runner loads TypeScript as a bundler does. */
export const BUNDLED = { module: "Preserve", moduleResolution: "Bundler", allowImportingTsExtensions: true };

/** What a project on Node needs for TypeScript. tsx is there so that tests can run a TypeScript program. */
export const NODE_TYPESCRIPT = { "@types/node": "20.19.25", tsx: "4.21.0", typescript: "6.0.3" };
