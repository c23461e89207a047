const MAX_LENGTH = 4096;
const CONTROL = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

/** HFS+ ignores these when it compares names. */
const IGNORABLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;

/** NTFS drops trailing dots and spaces, reads what follows a colon as a stream, and knows `.git` as `GIT~1`. */
const GIT_FOLDER = /^(?:\.git|git~\d+)[. ]*(?::|$)/i;

/**
 * Why a path is not safe to use relative to a repository, as a phrase that follows the path ("is absolute"), or
 * undefined if it is safe. It judges the text alone, so it knows nothing of symbolic links; `.` is safe.
 */
export function pathProblem(path: string): string | undefined {
  if (path === "") return "is empty";
  if (path.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  if (path.split(/[/\\]/).some((part) => GIT_FOLDER.test(part.replace(IGNORABLE, "")))) {
    return "is inside .git, or is a name that some file systems read as .git";
  }
  if (CONTROL.test(path)) return "contains a control character";
  if (/^[/\\]/.test(path)) return "is absolute";
  const normal = normalisePath(path);
  if (/^[a-z]:/i.test(path) || /^[a-z]:/i.test(normal)) return "starts with a drive letter";
  if (/^\.\. *(?:\/|$)/.test(normal)) return "leaves the repository";
  if (/^~(?:\/|$)/.test(normal)) return "starts in the home folder";
  if (path.includes("\\")) return "contains a backslash, where the separator is /";
  return undefined;
}

/** The one spelling of a relative path: `/` separators, and no empty, `.` or resolvable `..` parts. The root is "". */
export function normalisePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
