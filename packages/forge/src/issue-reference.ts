/** An issue, as a user named it. What they left out is the repository's own. */
export interface IssueReference {
  readonly number: number;
  readonly host?: string | undefined;
  /** `owner/repo`, or a GitLab project's whole path. */
  readonly path?: string | undefined;
}

const PATH = String.raw`\w[\w.-]*(?:/[\w.][\w.-]*)+?`;
const NUMBER = String.raw`(?<number>[1-9]\d{0,8})`;
const FORMS = [
  new RegExp(`^#?${NUMBER}$`),
  new RegExp(`^(?<path>${PATH})#${NUMBER}$`),
  new RegExp(
    String.raw`^https?://(?<host>\w[\w.-]*)(?::\d+)?/(?<path>${PATH})(?:/-)?/(?:issues|work_items)/${NUMBER}/?(?:[?#]\S*)?$`,
  ),
];

/** The issue that the words name, if that is all that they do. */
export function parseIssueReference(words: string): IssueReference | undefined {
  const found = FORMS.map((form) => form.exec(words.trim())?.groups).find(Boolean);
  if (!found || found["path"]?.split("/").some((part) => /^\.+$/.test(part))) return undefined;
  return { number: Number(found["number"]), host: found["host"]?.toLowerCase(), path: found["path"] };
}

/** Whether the words are `12`, `#12`, `owner/repo#12` or an issue's URL, and nothing else. */
export const isIssueReference = (words: string): boolean => parseIssueReference(words) !== undefined;
