import { packageAt } from "../javascript/workspace/package-json.js";
import type { Listing } from "../listing.js";
import { baseName, folderOf, isInside, upwards } from "../repo-path.js";
import { quoted } from "../shell.js";
import type { Hook } from "./hook.js";

/** A formatter as a hook, which rewrites the staged files that it is for. */
export interface Formatter extends Hook {
  readonly program: string;
  readonly concerns: (path: string) => boolean;
  /** Only its language asks for it, so it does not count in a repository that does not follow it. */
  readonly uninvited: boolean;
}

interface Tool {
  readonly program: string;
  readonly args: string;
  readonly endings: readonly string[];
  readonly config: RegExp;
  /** The package that installs it. With none, it comes with its language. */
  readonly dependency?: string;
}

const SCRIPTS = ["js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx"];

/** The profiles of Python and Rust have their formatters among their own gates. */
const TOOLS: readonly Tool[] = [
  {
    program: "prettier",
    args: "--write --log-level=warn",
    endings: [...SCRIPTS, "vue", "css", "scss", "less"],
    config: /^(\.prettierrc(\.\w+)?|prettier\.config\.\w+)$/,
    dependency: "prettier",
  },
  {
    program: "biome",
    args: "format --write --no-errors-on-unmatched",
    endings: SCRIPTS,
    config: /^\.?biome\.jsonc?$/,
    dependency: "@biomejs/biome",
  },
  { program: "gofmt", args: "-w", endings: ["go"], config: /^go\.mod$/ },
];

/** What is in these folders is someone else's, is generated, or is wrong on purpose. */
const LEFT_ALONE = ["vendor", "dist", "testdata", "fixtures", "__fixtures__", "__snapshots__"];

const isLeftAlone = (path: string): boolean => path.split("/").some((name) => LEFT_ALONE.includes(name));

/** The formatters that a commit both configures and installs, each for the topmost folders that do. */
export function findFormatters(listing: Listing): Formatter[] {
  const found = TOOLS.flatMap((tool) => {
    const { program, config, dependency } = tool;
    const configures = (file: string): boolean =>
      config.test(baseName(file)) ||
      (program === "prettier" &&
        baseName(file) === "package.json" &&
        program in packageAt(listing, folderOf(file)).json);
    const isInstalledFor = (file: string): boolean =>
      dependency === undefined ||
      upwards(folderOf(file)).some((folder) => packageAt(listing, folder).dependencies.has(dependency));
    const sources = listing.files.filter((file) => configures(file) && !isLeftAlone(file) && isInstalledFor(file));
    const byFolder = new Map(sources.map((file) => [folderOf(file), file]));
    return [...byFolder]
      .filter(([folder]) => !upwards(folder).some((above) => above !== folder && byFolder.has(above)))
      .map(([, source]) => formatterOf(tool, source));
  });
  // Where both are set up, Biome only lints, and the two would undo each other's work.
  return found.filter(({ program }) => program !== "biome" || !found.some((other) => other.program === "prettier"));
}

function formatterOf({ program, args, endings, dependency }: Tool, source: string): Formatter {
  const folder = folderOf(source);
  const paths = quoted(
    ...endings.map((ending) => `*.${ending}`),
    ...LEFT_ALONE.map((name) => `:(exclude,glob)**/${name}/**`),
  );
  const enter = folder === "" ? "" : `cd ${quoted(`./${folder}`)} && `;
  const staged = `git diff --cached --name-only --relative --no-renames --diff-filter=AM -z -- ${paths}`;
  return {
    // Each name gets a `./`, so that none is taken for a flag.
    script: `${enter}${staged} | xargs -0 -r printf './%s\\0' | PATH="$PWD/node_modules/.bin:$PATH" xargs -0 -r ${program} ${args}`,
    name: folder === "" ? program : `${program} (${folder})`,
    typed: `${enter}${program} ${args} FILE...`,
    source,
    program,
    concerns: (path) =>
      isInside(folder, path) && !isLeftAlone(path) && endings.some((ending) => path.endsWith(`.${ending}`)),
    uninvited: dependency === undefined,
  };
}
