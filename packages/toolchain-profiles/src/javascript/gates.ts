import type { Invocation, Place } from "../profile.js";
import { packageAt } from "./package-json.js";
import { packageManagerOf, runScript } from "./package-manager.js";
import { membersUnder } from "./workspace.js";

const SCRIPTS = { lint: ["lint"], typecheck: ["typecheck", "type-check", "check-types"] };

/** The project's lint and type scripts: the root's, or each member's where the root has none of that kind. */
export function gates(place: Place): (Invocation & { readonly name: string })[] {
  const manager = packageManagerOf(place);
  const root = packageAt(place.listing, place.root);
  const members = membersUnder(place.listing, place.root);
  return Object.entries(SCRIPTS).flatMap(([gate, names]) =>
    (names.some((name) => root.scripts.has(name)) ? [root] : members).flatMap((pack) => {
      const script = names.find((name) => pack.scripts.has(name));
      const name = pack === root ? gate : `${gate} (${pack.folder})`;
      return script === undefined ? [] : [{ name, ...runScript(manager, pack.folder, script) }];
    }),
  );
}
