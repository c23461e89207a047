/** A cookie of the app's. There is only one host, so it has no domain. */
export interface Cookie {
  readonly name: string;
  readonly value: string;
  readonly path: string;
  readonly httpOnly: boolean;
  readonly secure: boolean;
}

/** As many as a browser keeps for one host. */
const MAX_COOKIES = 180;

/** The cookies after a response to a request for `path`. */
export function afterResponse(cookies: readonly Cookie[], setCookie: readonly string[], path: string): Cookie[] {
  let kept = [...cookies];
  for (const header of setCookie) {
    const [[name, value] = ["", ""], ...rest] = header.split(";").map(pairOf);
    if (name === "") continue;
    const attributes = new Map(rest.map(([key, text]) => [key.toLowerCase(), text]));
    const given = attributes.get("path");
    const cookie = {
      name,
      value,
      path: given?.startsWith("/") ? given : withoutQuery(path).replace(/\/[^/]*$/, "") || "/",
      httpOnly: attributes.has("httponly"),
      secure: attributes.has("secure"),
    };
    const maxAge = attributes.get("max-age");
    const isExpired = maxAge ? Number(maxAge) <= 0 : Date.parse(attributes.get("expires") ?? "") <= Date.now();
    kept = [...kept.filter((old) => old.name !== name || old.path !== cookie.path), ...(isExpired ? [] : [cookie])];
  }
  return kept.slice(-MAX_COOKIES);
}

/** The `cookie` header of a request for `path`, which is empty if none applies. Browsers count loopback as secure. */
export const cookieHeader = (cookies: readonly Cookie[], path: string): string =>
  cookies
    .filter((cookie) => `${withoutQuery(path)}/`.startsWith(cookie.path.replace(/\/?$/, "/")))
    .toSorted((one, other) => other.path.length - one.path.length)
    .map(({ name, value }) => `${name}=${value}`)
    .join("; ");

const withoutQuery = (path: string): string => path.replace(/[?#].*/s, "");

function pairOf(text: string): [string, string] {
  const [key = "", ...value] = text.split("=");
  return [key.trim(), value.join("=").trim()];
}
