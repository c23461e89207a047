import type { Listing } from "../listing.js";

/** A hook of husky's, at the root or in the folder of the repository's one package. The group is its stage. */
export const HUSKY_HOOK = /^(?:[^/]+\/)?\.husky\/(commit-msg|pre-commit)$/;

/** Where repositories keep hooks for `core.hooksPath`. */
export const HOOK_FOLDERS = [".githooks", ".git-hooks"];

export const LEFTHOOK = ["lefthook", ".lefthook", ".config/lefthook"].flatMap((name) =>
  ["yml", "yaml", "toml", "json"].map((ending) => `${name}.${ending}`),
);

export const PRE_COMMIT_CONFIG = ".pre-commit-config.yaml";

export const LINT_STAGED = /^(\.lintstagedrc(\.\w+)?|lint-staged\.config\.\w+)$/;

/** Tables from a stage to a line of shell: whose they are, the files that may hold one, and the keys that lead to it. */
export const SCRIPT_TABLES: readonly { manager: string; files: readonly string[]; path: readonly string[] }[] = [
  { manager: "simple-git-hooks", files: ["package.json"], path: ["simple-git-hooks"] },
  { manager: "simple-git-hooks", files: [".simple-git-hooks.json", "simple-git-hooks.json"], path: [] },
  { manager: "husky", files: ["package.json"], path: ["husky", "hooks"] },
  { manager: "husky", files: [".huskyrc", ".huskyrc.json", ".huskyrc.yaml", ".huskyrc.yml"], path: ["hooks"] },
  { manager: "yorkie", files: ["package.json"], path: ["gitHooks"] },
];

const SETTINGS = new Set([...LEFTHOOK, PRE_COMMIT_CONFIG, ...SCRIPT_TABLES.flatMap(({ files }) => files)]);

/** Whether a file is one whose text says what the hooks are. */
export const declaresHooks = (path: string): boolean =>
  SETTINGS.has(path) || HUSKY_HOOK.test(path) || HOOK_FOLDERS.some((folder) => path === `${folder}/pre-commit`);

/** The files that decide what the hooks do. With one of lefthook's local files, which need not exist, any hook can be skipped. */
export const hookSources = ({ files }: Listing): string[] => [
  ...files.filter(
    (file) => (declaresHooks(file) && file !== "package.json") || /^\.(husky|git-?hooks|lefthook)\//.test(file),
  ),
  ...LEFTHOOK.map((file) => file.replace("lefthook", "lefthook-local")),
];
