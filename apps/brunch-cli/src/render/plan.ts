import type { NotBuilt } from "@brunchkit/capabilities/internal";
import type { Proof } from "@brunchkit/net-compiler/internal";
import type { Plan } from "@brunchkit/plan-contract";
import type { PlanScore } from "@brunchkit/plan-contract/internal";
import truncate from "cli-truncate";
import { mark } from "./messages.js";
import { type Colors, plural, safeLine, someOf } from "./text.js";

const MAX_SLICES = 60;
const MAX_WRITES = 5;
const MAX_NEW_WRITES = 20;
const MAX_NOT_BUILT = 20;

/** A plan's epics and slices, each slice with what it writes. */
export function renderOutline(
  { plan, newPaths }: { readonly plan: Plan; readonly newPaths: readonly string[] },
  colors: Colors,
): string[] {
  const isNew = new Set(newPaths);
  const shown = plan.slices.slice(0, MAX_SLICES);
  const width = shown.reduce((most, { id }) => Math.max(most, id.length), 0);
  const outline = plan.epics.flatMap((epic) => {
    const slices = shown.filter(({ epic_id }) => epic_id === epic.id);
    const after = (ids: readonly string[]): string =>
      ids.length > 0 ? colors.dim(` (after ${truncate(ids.join(", "), 40)})`) : "";
    const lines = slices.flatMap(({ id, definition, depends_on, writes }) => [
      `    ${id.padEnd(width)}  ${truncate(safeLine(definition), 64)}${after(depends_on)}`,
      ...(writes.length > 0 ? [`    ${"".padEnd(width)}  ${colors.dim(writesLine(writes, isNew))}`] : []),
    ]);
    return slices.length > 0
      ? [`  ${colors.bold(epic.id)}: ${truncate(safeLine(epic.summary), 80)}${after(epic.depends_on)}`, ...lines]
      : [];
  });
  return [
    ...outline,
    ...(plan.slices.length > shown.length ? [`  and ${plan.slices.length - shown.length} more slices`] : []),
  ];
}

/** New paths come first, since one that was meant to be there already is what a reader must catch. */
function writesLine(writes: readonly string[], isNew: ReadonlySet<string>): string {
  const fresh = writes.filter((path) => isNew.has(path)).map((path) => `${path} (new)`);
  const old = writes.filter((path) => !isNew.has(path));
  return safeLine(`writes ${someOf([...fresh, ...old], Math.max(MAX_WRITES, Math.min(fresh.length, MAX_NEW_WRITES)))}`);
}

/** A plan's score, and each measure that takes from it. */
export function renderScore({ score, verdict, measures }: PlanScore, colors: Colors): string {
  const short = measures.filter(({ value }) => value < 1).map(({ name, note }) => `\n  ${name}: ${safeLine(note)}`);
  return `${mark(verdict === "accept" ? "done" : "warning", colors)} Shape score ${score.toFixed(2)}: ${verdict}${short.join("")}`;
}

/** The requirements of a spec that its plan left out, and why. */
export function renderNotBuilt(notBuilt: readonly NotBuilt[], colors: Colors): string {
  const lines = notBuilt
    .slice(0, MAX_NOT_BUILT)
    .map(
      ({ code, content, reason }) =>
        `  ${code}: ${truncate(safeLine(content.slice(0, 500)), 70)} ${colors.dim(`(${safeLine(reason)})`)}`,
    );
  const rest = notBuilt.slice(MAX_NOT_BUILT).map(({ code }) => code);
  return [
    `${mark("warning", colors)} This run did not build ${plural(notBuilt.length, "requirement")} of the spec:`,
    ...lines,
    ...(rest.length > 0 ? [`  and ${rest.join(", ")}`] : []),
  ].join("\n");
}

/** What the certificate shows, or why it does not. */
export const proofLine = ({ certified, problems, places, transitions }: Proof): string =>
  certified
    ? `every run ends with each slice done, halted or blocked (${plural(places, "place")}, ${plural(transitions, "transition")})`
    : `not certified: ${problems.join(" ")}`;
