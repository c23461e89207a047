import * as Effect from "effect/Effect";
import type { Destination } from "./find-destination.js";
import type { ForgeError } from "./forge-error.js";
import { sectionOf, withReport } from "./text/description.js";

/** A pull request that is now up to date. */
export interface Submitted {
  readonly url: string;
  readonly how: "opened" | "updated";
  readonly warning?: string | undefined;
}

/** Opens a draft for a branch that has been pushed, or puts the report in the one that is open. That keeps its title. */
export function submit(
  { forge, head, base }: Pick<Destination, "forge" | "head" | "base">,
  { title, report, retarget }: { readonly title: string; readonly report: string; readonly retarget: boolean },
): Effect.Effect<Submitted, ForgeError> {
  return Effect.gen(function* () {
    // It is read again, since someone may have edited the description while the user was asked, or during the push.
    const open = yield* forge.find(head);
    if (!open) return { url: yield* forge.open({ head, base, title, body: sectionOf(report) }), how: "opened" };
    const { body, warning } = withReport(open.body, report);
    const change = { ...(body !== open.body && { body }), ...(retarget && base !== open.base && { base }) };
    if (Object.keys(change).length > 0) yield* forge.update(open, change);
    return { url: open.url, how: "updated", warning };
  });
}
