import type { Change, Violation } from "./change.js";

/** Changes that no writer may make: to `.git`, to a submodule, a link out of the tree, or a new conflict marker. */
export function structuralViolations(changes: readonly Change[], links: ReadonlyMap<string, string>): Violation[] {
  return changes.flatMap(({ path, kind, type, before = "", after = "" }): Violation[] => {
    if (type === "gitlink")
      return [{ path, message: "is a submodule or a nested repository, which cannot be changed or delivered" }];
    if (kind === "deleted") return [];
    if (path.split("/").some(spellsGit)) return [{ path, message: "is inside a folder that git takes for .git" }];
    if (type === "symlink" && leavesTree(path, links))
      return [{ path, message: `is a link to ${links.get(path)}, which is outside the repository` }];
    return markersIn(after) > markersIn(before) ? [{ path, message: "has conflict markers in it" }] : [];
  });
}

/** The lines that open and close a conflict, as an extended regular expression. `=======` also underlines headings. */
export const CONFLICT_MARKER = "^(<{7}|>{7}) ";

const markersIn = (text: string): number => text.match(new RegExp(CONFLICT_MARKER, "gm"))?.length ?? 0;

/** HFS+ ignores some code points; NTFS ignores trailing dots, spaces and stream names, and has short names. */
const spellsGit = (name: string): boolean =>
  name
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "")
    .split("\\")
    .some((part) => /^(\.git|git~1)[. ]*(:.*)?$/i.test(part));

const MAX_HOPS = 40;

/** Follows a link as the kernel would, through any other links on the way. */
function leavesTree(link: string, links: ReadonlyMap<string, string>): boolean {
  const here: string[] = [];
  const ahead = link.split("/");
  for (let hops = 0, part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    if (part === "" || part === ".") continue;
    if (spellsGit(part)) return true;
    if (part === "..") {
      if (here.pop() === undefined) return true;
      continue;
    }
    const target = links.get([...here, part].join("/"));
    if (target === undefined) here.push(part);
    else if (/^([/\\]|[a-z]:)/i.test(target) || (hops += 1) > MAX_HOPS) return true;
    else ahead.unshift(...target.split("/"));
  }
  return false;
}
