/** How a repository writes the subjects of its commits. */
export interface Convention {
  /** `conventional`: `fix(parser): text`. `area`: `parser: text`. */
  readonly style: "conventional" | "area" | "plain";
  /** Whether the text starts with a small letter. */
  readonly lowerCase: boolean;
  /** The scopes or the areas that have been used, the latest first. */
  readonly areas: readonly string[];
}

/** A change, as far as its subject's prefix goes. `type` is one of Conventional Commits'. */
export interface ChangeKind {
  readonly type: "feat" | "fix" | "refactor" | "test" | "docs" | "chore";
  readonly files: readonly string[];
}

const CONVENTIONAL = /^(?:feat|fix|chore|docs|refactor|test|build|ci|perf|style|revert)(?:\(([^)]+)\))?!?: /;
const AREA = /^([\w./-]{1,30}): /;

/** Fewer subjects than this show no habit. */
const ENOUGH = 3;

/** The convention that most of some messages follow. Rules for commitlint outweigh a history that is older than they are. */
export function conventionOf(messages: readonly string[], hasCommitlint: boolean): Convention {
  const subjects = messages.map((message) => message.split("\n")[0] ?? "");
  const isUsual = (pattern: RegExp): boolean =>
    subjects.length >= ENOUGH && 2 * subjects.filter((subject) => pattern.test(subject)).length > subjects.length;
  const areasBy = (pattern: RegExp): string[] => [
    ...new Set(subjects.flatMap((subject) => pattern.exec(subject)?.[1] ?? [])),
  ];
  const isCapitalised = isUsual(/^\S+: \p{Lu}/u);
  if (hasCommitlint || isUsual(CONVENTIONAL))
    return { style: "conventional", lowerCase: hasCommitlint || !isCapitalised, areas: areasBy(CONVENTIONAL) };
  if (isUsual(AREA)) return { style: "area", lowerCase: !isCapitalised, areas: areasBy(AREA) };
  return { style: "plain", lowerCase: isUsual(/^\p{Ll}/u), areas: [] };
}

/** What a convention puts before the text of a subject. An area is named only if it has been used, and holds the change. */
export function prefixIn({ style, areas }: Convention, { type, files }: ChangeKind): string {
  const holds = (area: string, file: string): boolean =>
    `/${file}`.includes(`/${area}/`) || `/${file}`.includes(`/${area}.`);
  const area = areas.find((each) => files.length > 0 && files.every((file) => holds(each, file)));
  if (style === "conventional") return area === undefined ? `${type}: ` : `${type}(${area}): `;
  return style === "area" && area !== undefined ? `${area}: ` : "";
}

/** A subject's text with the first letter that a convention gives it. A name, such as `API` or `parseDate`, stays as it is. */
export function casedIn({ lowerCase }: Pick<Convention, "lowerCase">, text: string): string {
  if (!/^\p{L}\p{Ll}*(\s|$)/u.test(text)) return text;
  return text.replace(/^./u, (first) => (lowerCase ? first.toLowerCase() : first.toUpperCase()));
}
