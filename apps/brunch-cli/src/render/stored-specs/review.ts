import type { OutputOf } from "@brunchkit/capabilities/workspace";
import type { Gap } from "@brunchkit/intent-graph/internal";
import { mark } from "../messages.js";
import { type Colors, paragraphs, plural, safeLine } from "../text.js";
import { renderNext, section } from "./layout.js";

type Review = OutputOf<"spec.review"> & { readonly specId: string; readonly model: boolean };

const HEADINGS = [
  ["contradiction", "Contradictions"],
  ["gap", "Gaps"],
  ["uncheckable", "Cannot be checked"],
] as const;

/** A review's findings by kind, and a command for the first. */
export function renderReview({ specId, revision, model, findings }: Review, colors: Colors): string {
  // What a rule finds names its own items; what a model says may not.
  const line = ({ rule, codes, message }: Gap): string =>
    `  ${rule === "judged" && codes.length > 0 ? `${codes.join(", ")}: ` : ""}${safeLine(message)}`;
  const groups = HEADINGS.map(([kind, heading]) => ({ heading, found: findings.filter((each) => each.kind === kind) }));
  const [first] = groups.flatMap(({ found }) => found);
  const sum = `${specId}, at revision ${revision}, has ${first ? plural(findings.length, "finding") : "no findings"}.`;
  return paragraphs(
    ...groups.map(({ heading, found }) => section(`${heading} (${found.length})`, found.map(line), colors)),
    `${mark(first ? "halted" : "done", colors)} ${sum}${model ? "" : " Only its structure was looked at, and not its words."}`,
    renderNext([first ? remedy(specId, first) : ["Build it", `brunch serve ${specId}`]], colors),
  );
}

function remedy(specId: string, { rule, codes: [code] }: Gap): [string, string] {
  const edit = `brunch spec edit ${specId}`;
  if (code === undefined) return ["Add a requirement", `${edit} --add requirement "…"`];
  if (rule === "no-criterion")
    return [`Give ${code} a criterion`, `${edit} --add criterion "…" --link verifies:${code}`];
  if (rule === "verifies-nothing") return [`Link ${code}`, `${edit} ${code} --link verifies:CODE`];
  if (rule === "no-contrast")
    return [
      `Give ${code} an example`,
      `${edit} --add example "…" --polarity positive|negative --link verifies:${code}`,
    ];
  if (rule === "uncheckable") return [`Reword ${code}`, `${edit} ${code} "…" --checkability automated`];
  return [`Look at ${code}`, `brunch spec show ${specId} ${code}`];
}
