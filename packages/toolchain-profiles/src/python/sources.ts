import type { Listing } from "../listing.js";
import { isInside, join, relative } from "../repo-path.js";
import { membersOf } from "./install/environment.js";
import { isInstalled } from "./paths.js";
import { pytestConfigOf } from "./pytest-config.js";

const MARKS = ["pyproject.toml", "setup.cfg", "requirements.txt", "Pipfile", "pytest.ini", "tox.ini"];

/** pytest's default `norecursedirs`. */
const UNSEARCHED = /(^|\/)(\.[^/]*|[^/]*\.egg|_darcs|build|CVS|dist|node_modules|venv)\//;

/** The Python files of the project at `root` that pytest would come across, less those of projects inside it. */
export function sourcesOf(listing: Listing, root: string): string[] {
  const members = membersOf(listing, root);
  const { testpaths } = pytestConfigOf(listing, root);
  const inner = [...new Set([...listing.texts.keys()].map((file) => join(file, "..")))].filter(
    (folder) =>
      folder !== root &&
      isInside(root, folder) &&
      describesPython(listing, folder) &&
      !/^tests?$/.test(relative(root, folder)) &&
      !members.includes(folder) &&
      !testpaths.some((path) => isInside(folder, path)),
  );
  return listing.files.filter(
    (file) =>
      file.endsWith(".py") &&
      isInside(root, file) &&
      !isInstalled(file) &&
      !UNSEARCHED.test(relative(root, file)) &&
      !inner.some((folder) => isInside(folder, file)),
  );
}

/** Whether a folder is the top of a Python project. */
export const describesPython = ({ texts }: Listing, folder: string): boolean =>
  MARKS.some((name) => texts.has(join(folder, name))) || /\bsetup\(/.test(texts.get(join(folder, "setup.py")) ?? "");
