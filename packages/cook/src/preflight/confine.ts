import path from "node:path";
import { findConfinement } from "@brunchkit/sandbox";
import type { ConfinePolicy } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";
import type { RunPolicy } from "../cook-options.js";
import type { Settings } from "./settings.js";
import { configFolder } from "./stored-key.js";
import type { Whereabouts } from "./whereabouts.js";

type Choice = Effect.Effect<{ confine: ConfinePolicy | undefined; warnings: string[] }, CookError>;

/** How commands are confined. Where they cannot be, `auto` warns and `on` refuses. */
export function chooseConfinement(
  wish: RunPolicy["confine"],
  { program, root }: Whereabouts,
  { confine, services }: Settings,
): Choice {
  if (wish === "off") return Effect.succeed({ confine: undefined, warnings: [] });
  return Effect.flatMap(findConfinement(program.env), (support): Choice => {
    if (support.backend === undefined) {
      return wish === "on"
        ? Effect.fail(
            badEnvironment("no-confinement", `--confine on needs a sandbox, and ${support.reason}.`, support.fix),
          )
        : Effect.succeed({
            confine: undefined,
            warnings: [`Agents and tests run unconfined, with your rights, because ${support.reason}. ${support.fix}`],
          });
    }
    const absolute = (file: string): string =>
      path.resolve(
        root,
        file.replace(/^~(?=\/|$)/, () => program.env["HOME"] ?? "~"),
      );
    const hidden = [".brunch", configFolder(program.env), ...confine.hide].map(absolute);
    // Services often listen on the machine's own loopback, as a container's published ports do.
    const privateLoopback = support.backend === "bubblewrap" && confine.network !== "host" && services === undefined;
    return Effect.succeed({
      confine: { backend: support.backend, writable: confine.write.map(absolute), hidden, privateLoopback },
      warnings: [],
    });
  });
}
