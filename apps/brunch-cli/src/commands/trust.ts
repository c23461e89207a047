import { call, type Grant, type OutputOf } from "@brunchkit/capabilities/internal/terminal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { mark } from "../render/messages.js";
import { ASKS_FOR, renderGrants } from "../render/proposal.js";
import { safeLine } from "../render/text.js";
import { canAsk, confirm } from "../terminal/ask.js";
import type { Session } from "../terminal/session.js";

interface TrustFlags {
  readonly yes?: boolean | undefined;
  readonly revoke?: boolean;
}

export async function trust(session: Session, dir: string | undefined, flags: TrustFlags): Promise<Outcome> {
  const colors = session.outColors;
  if (flags.revoke) {
    await call("project.distrust", { dir });
    const text = `${mark("done", colors)} Nothing in this repository's brunch.yaml is trusted any more.`;
    return { exit: EXIT.done, json: { ok: true }, text };
  }
  session.catchSignals();
  let wasAsked = false;
  const result = await showAndTrust(session, dir, () => {
    wasAsked = true;
    return flags.yes ?? (canAsk() && confirm("Allow that?", session.signal));
  });
  session.signal.throwIfAborted();
  const { root, grants } = result;
  if (grants.some(({ trusted }) => !trusted)) {
    const message = canAsk() ? "Nothing was trusted." : "There is no terminal on which to ask, so nothing was trusted.";
    const hint = "`brunch trust --yes` allows what is shown above.";
    const refused = refusal(session, EXIT.input, [{ code: "not-approved", severity: "error", message, hint }]);
    return { ...refused, json: { ...(refused.json as object), ...result } };
  }
  const text =
    grants.length === 0
      ? "Nothing in brunch.yaml needs your trust."
      : wasAsked
        ? `${mark("done", colors)} Allowed in ${safeLine(root)}. You will be asked about any other value.`
        : renderGrants("You have allowed:", grants, colors);
  return { exit: EXIT.done, json: { ok: true, ...result }, text };
}

/** An explicit `--yes` gives trust, for a command that has no approval of its own to show the settings in. */
export async function trustIfYes(session: Session, dir: string | undefined, { yes }: TrustFlags): Promise<void> {
  if (yes) await showAndTrust(session, dir, () => true);
}

function showAndTrust(
  { signal, errColors }: Session,
  dir: string | undefined,
  answer: () => boolean | Promise<boolean>,
): Promise<OutputOf<"project.trust">> {
  const approve = (grants: readonly Grant[]): boolean | Promise<boolean> => {
    process.stderr.write(`${renderGrants(ASKS_FOR, grants, errColors)}\n\n`);
    return answer();
  };
  return call("project.trust", { dir, signal, approve });
}
