/** Where a repository is on a forge. */
export interface Address {
  readonly host: string;
  /** `owner/repo`, or a GitLab project's whole path. */
  readonly path: string;
}

const WITH_SCHEME = /^(?<scheme>[a-z+]+):\/\/(?:[^/]*@)?(?<host>\w[\w.-]*)(?::\d*)?\/(?<path>.+)$/i;
const LIKE_SCP = /^(?:[^/@]+@)?(?<host>\w[\w.-]*):(?!\/\/)\/?(?<path>.+)$/;

/** The address in a git URL. A folder has none. Over SSH, the host may be only an alias. */
export function parseAddress(url: string): (Address & { readonly overSsh: boolean }) | undefined {
  const { scheme = "ssh", host, path } = (WITH_SCHEME.exec(url) ?? LIKE_SCP.exec(url))?.groups ?? {};
  const bare = path?.replace(/(\.git)?\/?$/, "");
  if (host === undefined || scheme === "file" || !bare || !/^[\w.-]+(\/[\w.-]+)+$/.test(bare)) return undefined;
  return { host, path: bare, overSsh: scheme.includes("ssh") };
}

/** The user or group that a repository belongs to. */
export const ownerOf = ({ path }: Address): string => path.slice(0, path.lastIndexOf("/"));

/** A text without the names and tokens that its web URLs carry before the host. */
export const withoutCredentials = (text: string): string => text.replace(/\b(https?:\/\/)[^\s/]*@/gi, "$1");
