import type { BrowserContext, Request } from "playwright-core";

/** What the pages have asked for, and what has gone wrong in them. */
export interface Traffic {
  /** Whether a request is still to be answered. */
  readonly isBusy: () => boolean;
  /** The last address outside the app to which a whole page was sent. */
  readonly leftFor: () => string | undefined;
  /** A sentence for each kind of thing that went wrong. */
  readonly troubles: () => string[];
}

const MAX_OF_A_KIND = 5;
const MAX_LENGTH = 300;

/** Listens to every page of a browser. `hosts` are the app's, each with its port. */
export function watchTraffic(
  context: BrowserContext,
  hosts: readonly string[],
  hide: (text: string) => string,
): Traffic {
  const pending = new Set<Request>();
  const errors = new Set<string>();
  const refused = new Set<string>();
  const outside = new Set<string>();
  let leftFor: string | undefined;
  const add = (list: Set<string>, text: string): void => {
    if (list.size < MAX_OF_A_KIND) list.add(hide(text).replace(/\s+/g, " ").slice(0, MAX_LENGTH));
  };
  /** Notes an address that is outside the app. A query may hold a key, so it is left out. */
  const noteIfOutside = (address: string): string | undefined => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^(?:http|ws)s?:$/.test(url.protocol) || hosts.includes(url.host)) return undefined;
    add(outside, url.origin + url.pathname);
    return url.origin + url.pathname;
  };

  context.on("request", (request) => {
    if (request.resourceType() !== "eventsource") pending.add(request);
    const address = noteIfOutside(request.url());
    if (request.isNavigationRequest() && address) leftFor = address.slice(0, MAX_LENGTH);
  });
  context.on("requestfinished", (request) => pending.delete(request));
  context.on("requestfailed", (request) => pending.delete(request));
  context.on("response", (response) => {
    if (response.status() < 400) return;
    const { pathname, host } = new URL(response.url());
    if (hosts.includes(host) && pathname !== "/favicon.ico")
      add(refused, `${response.request().method()} ${pathname} answered ${response.status()}`);
  });
  context.on("weberror", (thrown) => add(errors, `${thrown.error().name || "Error"}: ${thrown.error().message}`));
  context.on("console", (line) => {
    // The browser's own lines about failed requests say less than the two other lists do.
    if (line.type() === "error" && !/^Failed to load resource|net::ERR_|^WebSocket connection/.test(line.text()))
      add(errors, line.text());
  });
  context.on("page", (page) => page.on("websocket", (socket) => noteIfOutside(socket.url())));

  const sentence = (lead: string, list: ReadonlySet<string>, end = ""): string[] =>
    list.size > 0 ? [`${lead}: ${[...list].join("; ").replace(/\.$/, "")}.${end}`] : [];
  return {
    isBusy: () => pending.size > 0,
    leftFor: () => leftFor,
    troubles: () => [
      ...sentence("Page errors", errors),
      ...sentence("The page's requests that failed", refused),
      ...sentence(
        "Not loaded, as a probe's pages reach only the app",
        outside,
        " If the page needs that, have the app serve it.",
      ),
    ],
  };
}
