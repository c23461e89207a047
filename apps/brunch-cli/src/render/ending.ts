import path from "node:path";
import type { RunSummary } from "@brunchkit/cook";
import { renderHalt } from "./halt.js";
import { mark, renderNews } from "./news.js";
import { type Colors, duration, labelled, nearby, plural, safe, safeLine, typed } from "./text.js";
import { costOf, landedOf, unitLines, unitsOf } from "./units.js";

const MAX_UNITS = 60;

/** A run as it stands, each halt in full, and what to do next. */
export function renderRun(
  run: RunSummary,
  { now, landed }: { now: number; landed?: string | undefined },
  colors: Colors,
): string {
  const units = unitsOf(run);
  const listed =
    units.length > MAX_UNITS ? units.filter(({ status }) => status === "running" || status === "halted") : units;
  const sign = ({ running: "running", completed: "done", halted: "halted", interrupted: "warning" } as const)[
    run.status
  ];
  const { skips = [], notes = [] } = run;
  const isPartial = run.status === "completed" && skips.length > 0;
  const standing =
    run.status === "running"
      ? "is running"
      : isPartial
        ? `completed, with ${plural(skips.length, "skip")}`
        : run.status;
  const took = duration((run.status === "running" ? now : run.updatedAt) - run.startedAt);
  return [
    unitLines(listed, now, colors).join("\n"),
    ...[...run.slices, ...run.epics, run.finalCheck]
      .filter(({ status }) => status === "halted")
      .map((unit) => renderHalt(run, unit, colors)),
    run.replan ? `The planner proposes:\n${run.replan.map((edit) => `  ${safeLine(edit)}`).join("\n")}` : "",
    `${mark(isPartial ? "warning" : sign, colors)} ${colors.bold(`Run ${run.runId} ${standing}`)}: ${landedOf(run)} in ${took}, ${costOf(run)}`,
    [...skips, ...notes].map((text) => renderNews({ kind: "warning", text }, colors)).join("\n"),
    run.problem === undefined ? "" : `${mark("warning", colors)} ${safe(run.problem)}`,
    landed === undefined ? "" : `${mark("done", colors)} ${landed}`,
    `Next:\n${labelled(nextSteps(run, landed !== undefined), colors)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function nextSteps(run: RunSummary, isMerged: boolean): [string, string][] {
  const { status, repo, branch, base, mode, folder } = run;
  const inRepo = `${process.cwd()}/`.startsWith(`${repo}/`);
  const git = inRepo ? "git" : `git -C ${typed(nearby(repo))}`;
  const report: [string, string] = ["Read the report", nearby(path.join(folder, "report.md"))];
  const changes = (name: string): string => `${git} log --stat ${base.slice(0, 8)}..${name}`;
  if (status === "running") return [["Look again", "brunch status"]];
  // Its branch may be gone, and each of its commits names it in a trailer.
  if (isMerged) return [["Review it", `${git} log --stat --grep=${run.runId}`], report];
  if (branch)
    return [
      ["Review it", changes(branch)],
      report,
      mode === "greenfield"
        ? ["Use it", `cd ${typed(nearby(repo))}`]
        : ["Take it", inRepo ? "brunch land" : `cd ${typed(nearby(repo))} && brunch land`],
    ];
  const landed =
    run.partialBranch ??
    (run.slices.some((slice) => slice.status === "done" || slice.landedBefore) ? run.ref : undefined);
  const looks: [string, string][] = landed ? [["See what landed", changes(landed)]] : [];
  const resume = `brunch resume ${run.runId}`;
  const carryOn: [string, string][] =
    status === "interrupted"
      ? [["Carry on", resume]]
      : [
          run.replan
            ? ["Make those edits", `${resume} --yes`]
            : ["Or edit the plan", `${nearby(run.planFile)}, then ${resume}`],
        ];
  const then: [string, string][] = run.toLand
    ? [["Once it completes", `resume lands it on ${safeLine(run.toLand.onto ?? "your branch")}`]]
    : [];
  return [...looks, ["Read the report", `brunch report ${run.runId}`], ...carryOn, ...then];
}
