import { type Fields, fieldsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import type { Client } from "../client.js";
import type { ForgeError } from "../forge-error.js";
import type { Address } from "../remotes/address.js";

/** GitHub's own API, for what `gh` has no command. */
export interface Api {
  /** The arguments that ask for a path under the repository. */
  readonly rest: (path: string) => string[];
  /** Gives `repository` of a query that takes `$owner`, `$name`, `$number` and perhaps `$after`. */
  readonly query: (
    doing: string,
    query: string,
    variables: { readonly number: number; readonly after?: string | undefined },
  ) => Effect.Effect<Fields, ForgeError>;
}

/** With no address, `gh` fills in the repository that it finds. */
export function openApi(client: Client, address: Address | undefined): Api {
  const api = ["api", ...(address ? ["--hostname", address.host] : [])];
  const [owner, name] = address?.path.split("/") ?? ["{owner}", "{repo}"];
  // -F fills placeholders in, and would also take a name of digits for a number.
  const flag = address ? "-f" : "-F";
  return {
    rest: (path) => [...api, `repos/${owner}/${name}/${path}`],
    query(doing, query, { number, after }) {
      const variables = [flag, `owner=${owner}`, flag, `name=${name}`, "-F", `number=${number}`];
      const args = [
        ...api,
        "graphql",
        "-f",
        `query=${query}`,
        ...variables,
        ...(after ? ["-f", `after=${after}`] : []),
      ];
      return Effect.map(client.json(doing, args), (answer) =>
        fieldsOf(fieldsOf(fieldsOf(answer)["data"])["repository"]),
      );
    },
  };
}
