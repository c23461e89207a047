import type { Invocation, Place } from "../profile.js";
import type { Package } from "./workspace/package-json.js";
import { packageManagerOf, runScript } from "./workspace/package-manager.js";
import { packagesOf } from "./workspace/workspace.js";

/** Each gate, and the names that its script may have, in order of precedence. */
export const GATE_SCRIPTS = { lint: ["lint"], typecheck: ["typecheck", "type-check", "check-types"] };

type Gate = Invocation & { readonly name: string };

/** The project's lint and type scripts. */
export function gates(place: Place): Gate[] {
  const manager = packageManagerOf(place);
  return gatesAmong(packagesOf(place.listing, place.root), GATE_SCRIPTS, (folder, script) =>
    runScript(manager, folder, script),
  );
}

/** The root's script for each gate, or each member's where the root has none of that kind. */
export function gatesAmong(
  [root, ...members]: readonly [Package, ...Package[]],
  scripts: Readonly<Record<string, readonly string[]>>,
  run: (folder: string, script: string) => Invocation,
): Gate[] {
  return Object.entries(scripts).flatMap(([gate, names]) =>
    (names.some((name) => root.scripts.has(name)) ? [root] : members).flatMap((pack) => {
      const script = names.find((name) => pack.scripts.has(name));
      const name = pack === root ? gate : `${gate} (${pack.folder})`;
      return script === undefined ? [] : [{ name, ...run(pack.folder, script) }];
    }),
  );
}
