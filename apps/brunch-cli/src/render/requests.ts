import type { Proposal } from "@brunchkit/capabilities/internal/terminal";
import { type Colors, safe, safeLine, someOf } from "./text.js";

/** What `do` or `revise` is about to ask of agents, in full, since it may have come from a stranger's comment. */
export const renderRequests = ({ requests = [], plan }: Proposal, colors: Colors): string[] =>
  requests.length === 0
    ? ["The branch has changed, so it is checked again. An agent is called only if a check fails."]
    : requests.flatMap(({ slice, url, onto }) => {
        const heading = colors.bold(url === undefined ? slice : `${slice}, from ${safeLine(url)}`);
        if (!onto) {
          const words = plan.slices.find(({ id }) => id === slice)?.definition ?? "";
          return [heading, safe(words).replace(/^/gm, "  ")];
        }
        const { conflicts } = onto.work;
        const outlook =
          conflicts.length > 0
            ? `An agent settles the conflicts in ${safeLine(someOf(conflicts, 20))}.`
            : "Nothing conflicts, so an agent is called only if a check fails.";
        return [heading, `  Merge ${safeLine(onto.ref)} (${onto.commit.slice(0, 8)}). ${outlook}`];
      });
