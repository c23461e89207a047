import type { ChangedFile, Violation } from "./changed-file.js";

/** Changes that no writer may make: to `.git`, to a submodule, a link out of the tree, or a new conflict marker. */
export function structuralViolations(changes: readonly ChangedFile[], links: ReadonlyMap<string, string>): Violation[] {
  const waysOut = [...links.keys()].map((link) => ({ link, way: wayOut(link, links) }));
  return changes.flatMap(({ path, kind, type, before = "", after = "" }): Violation[] => {
    if (type === "gitlink")
      return [{ path, message: "is a submodule or a nested repository, which cannot be changed or delivered" }];
    if (kind === "deleted") return [];
    if (path.split("/").some(spellsGit)) return [{ path, message: "is inside a folder that git treats as .git" }];
    if (type === "symlink") {
      const leaving = waysOut.filter(({ way }) => way.includes(path)).map(({ link }) => link);
      const how = leaving.includes(path) ? "is outside" : `leads the link ${leaving[0]} out of`;
      if (leaving.length > 0)
        return [{ path, message: `is a link to ${links.get(path)}, which ${how} the repository` }];
    }
    return markersIn(after) > markersIn(before) ? [{ path, message: "has conflict markers in it" }] : [];
  });
}

/**
 * The lines that open and close a conflict, as an extended regular expression. `=======` also underlines headings, and
 * the `conflict-marker-size` attribute makes markers longer.
 */
export const CONFLICT_MARKER = "^(<{7,}|>{7,}) ";

const markersIn = (text: string): number => text.match(new RegExp(CONFLICT_MARKER, "gm"))?.length ?? 0;

/** HFS+ ignores some code points; NTFS ignores trailing dots, spaces and stream names, and has short names. */
const spellsGit = (name: string): boolean =>
  name
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "")
    .split("\\")
    .some((part) => /^(\.git|git~1)[. ]*(:.*)?$/i.test(part));

const MAX_HOPS = 40;

/** Follows a link as the kernel would. If it leaves the tree, gives every link on the way; otherwise none. */
function wayOut(link: string, links: ReadonlyMap<string, string>): string[] {
  const here: string[] = [];
  const way: string[] = [];
  const ahead = link.split("/");
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    if (part === "" || part === ".") continue;
    if (spellsGit(part)) return way;
    if (part === "..") {
      if (here.pop() === undefined) return way;
      continue;
    }
    const path = [...here, part].join("/");
    const target = links.get(path);
    if (target === undefined) {
      here.push(part);
      continue;
    }
    way.push(path);
    if (/^([/\\]|[a-z]:)/i.test(target) || way.length > MAX_HOPS) return way;
    ahead.unshift(...target.split("/"));
  }
  return [];
}
