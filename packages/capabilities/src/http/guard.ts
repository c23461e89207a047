import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect", "worker"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

/** The page loads nothing from elsewhere, cannot be framed, and tells no link where it came from, since its address holds the token. */
export const SAFE_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": POLICY.join("; "),
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

/**
 * The route that a request asks for, after the token, or why it is refused. The token is in the path and not in a
 * cookie, which a browser would also send to every other port of this host.
 */
export function admit(
  { url = "", headers, socket }: IncomingMessage,
  token: string,
): { readonly route: string | undefined } | { readonly refusal: string } {
  const { host, origin } = headers;
  // A page elsewhere can point a name of its own at loopback.
  if (!["127.0.0.1", "localhost"].some((name) => host === `${name}:${socket.localPort}`))
    return { refusal: "Brunch answers only at its own address." };
  if (origin !== undefined && origin !== `http://${host}`) return { refusal: "Brunch answers only its own page." };
  const [, given = "", route] = /^\/([^/?]*)(?:\/([^?]*))?/.exec(url) ?? [];
  const ours = Buffer.from(token);
  const theirs = Buffer.from(given);
  return ours.length === theirs.length && timingSafeEqual(ours, theirs)
    ? { route }
    : { refusal: "Open the link that `brunch ui` printed. It is new each time." };
}
