import type { PullRequestResult, PushOutlook } from "@brunchkit/capabilities/internal/terminal";
import { mark, renderNews } from "./messages.js";
import { type Colors, labelled, lines, safeLine } from "./text.js";

/** Where a push goes, and all that a person should know before they agree to it. */
export function renderPush(outlook: PushOutlook, colors: Colors): string {
  const { remote, address, branch = "the run's branch", base, upstream, url, cautions, warnings } = outlook;
  const against = `against ${base}${upstream === undefined ? "" : ` in ${upstream}`}`;
  const rows: [string, string][] = [
    ["push", `${branch} to ${remote} (${address})`],
    url === undefined
      ? ["open", `a draft ${against}, described by the run's report`]
      : ["update", `${url}, ${against}`],
  ];
  return lines(labelled(rows, colors), ...warningLines([...warnings, ...cautions], colors));
}

/** A pull request that is open, with those of its warnings that have not been `shown`. */
export function renderOpened(
  { how, url, warnings }: PullRequestResult & { ok: true },
  colors: Colors,
  shown: readonly string[] = [],
): string {
  const fresh = warnings.filter((text) => !shown.includes(text));
  const done = `${mark("done", colors)} ${how === "opened" ? "Opened a draft" : "Updated"}: ${safeLine(url)}`;
  return lines(...warningLines(fresh, colors), done);
}

const warningLines = (texts: readonly string[], colors: Colors): string[] =>
  texts.map((text) => renderNews({ kind: "warning", text }, colors));
