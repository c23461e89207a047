import { type Fields, fieldsOf, itemsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import type { Client } from "../client.js";
import type { ForgeError } from "../forge-error.js";
import { MAX_PAGES } from "../forge.js";
import type { Address } from "../remotes/address.js";

type Asked<A> = Effect.Effect<A, ForgeError>;

/** GitLab's REST API. `glab mr create` is not used, since it may add remotes to the user's repository. */
export interface Api {
  readonly get: (doing: string, path: string) => Asked<Fields>;
  readonly text: (doing: string, path: string) => Asked<string>;
  /** The items of a list, and whether there may be more than were read. */
  readonly list: (doing: string, path: string) => Asked<{ items: Fields[]; isPartial: boolean }>;
  readonly send: (doing: string, request: { method: "POST" | "PUT"; path: string; body: object }) => Asked<Fields>;
}

/** The path of a project in the API. */
export const projectAt = ({ path }: Address): string => `projects/${encodeURIComponent(path)}`;

const PAGE_SIZE = 100;

export function openApi(client: Client, host: string): Api {
  const api = ["api", "--hostname", host];
  return {
    get: (doing, path) => Effect.map(client.json(doing, [...api, path]), fieldsOf),
    text: (doing, path) => client.text(doing, [...api, path]),
    list: (doing, path) =>
      Effect.gen(function* () {
        const items: Fields[] = [];
        for (let page = 1; page <= MAX_PAGES; page++) {
          const paged = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`;
          const more = itemsOf(yield* client.json(doing, [...api, paged]));
          items.push(...more.map(fieldsOf));
          if (more.length < PAGE_SIZE) return { items, isPartial: false };
        }
        return { items, isPartial: true };
      }),
    send(doing, { method, path, body }) {
      const args = [...api, path, "--method", method, "--header", "Content-Type: application/json", "--input", "-"];
      return Effect.map(client.json(doing, args, JSON.stringify(body)), fieldsOf);
    },
  };
}
