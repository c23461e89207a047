import path from "node:path";
import type { RunSummary, UnitSummary } from "@brunchkit/cook";
import { mark } from "./news.js";
import { type Colors, duration, labelled, nearby, plural, safe, typed } from "./text.js";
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
  const took = duration((run.status === "running" ? now : run.updatedAt) - run.startedAt);
  return [
    unitLines(listed, now, colors).join("\n"),
    ...units.filter(({ status }) => status === "halted").map((unit) => renderHalt(run, unit, colors)),
    `${mark(sign, colors)} ${colors.bold(`Run ${run.runId} ${run.status === "running" ? "is running" : run.status}`)}: ${landedOf(run)} in ${took}, ${costOf(run)}`,
    run.problem === undefined ? "" : `${mark("warning", colors)} ${safe(run.problem)}`,
    landed === undefined ? "" : `${mark("done", colors)} ${landed}`,
    `Next:\n${labelled(
      nextSteps(run).filter(([label]) => !landed || label !== "Take it"),
      colors,
    )}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const NEEDS: Readonly<Record<string, string>> = {
  "never-red":
    "A test that fails without the code. If the feature already exists, drop the slice; if it adds no behaviour, set `expect_red: false`.",
  "not-reachable": "The feature wired into the app, or a probe that matches it.",
  infra: "A fix to the machine or the agent. The work itself was not found wrong.",
};

function renderHalt(run: RunSummary, unit: UnitSummary, colors: Colors): string {
  const blocked = run.slices.filter(({ status }) => status === "blocked").map(({ id }) => id);
  const names = blocked.length > 5 ? plural(blocked.length, "slice") : blocked.join(", ");
  return [
    `${mark("halted", colors)} ${colors.bold(unit.id)} halted${unit.attempts > 0 ? ` after ${plural(unit.attempts, "attempt")}` : ""} (${unit.reason})`,
    labelled(
      [
        ["What happened", (unit.happened ?? "").trimEnd()],
        [
          "What was tried",
          `${unit.tried}${unit.ref ? `; the last is at ${unit.ref}` : ""}${unit.logs ? `\nPrompts and transcripts are in ${nearby(unit.logs)}` : ""}`,
        ],
        [
          "State",
          `${landedOf(run)}${run.partialBranch ? ` on ${run.partialBranch}` : ""}${names ? `; blocked: ${names}` : ""}`,
        ],
        [
          "Needed",
          unit.question === undefined
            ? (NEEDS[unit.reason ?? ""] ?? "A clearer or smaller piece of work, or your own fix.")
            : `${unit.question}\nPut the answer in its definition in the plan.`,
        ],
      ],
      colors,
    ),
  ].join("\n");
}

function nextSteps(run: RunSummary): [string, string][] {
  const { status, repo, branch, base, mode, folder } = run;
  const inRepo = `${process.cwd()}/`.startsWith(`${repo}/`);
  const git = inRepo ? "git" : `git -C ${typed(nearby(repo))}`;
  const report: [string, string] = ["Read the report", nearby(path.join(folder, "report.md"))];
  const changes = (name: string): string => `${git} log --stat ${base.slice(0, 8)}..${name}`;
  if (status === "running") return [["Look again", "brunch status"]];
  if (branch)
    return [
      ["Review it", changes(branch)],
      report,
      mode === "greenfield"
        ? ["Use it", `cd ${typed(nearby(repo))}`]
        : ["Take it", inRepo ? "brunch land" : `cd ${typed(nearby(repo))} && brunch land`],
    ];
  const landed = run.partialBranch ?? (run.slices.some((slice) => slice.status === "done") ? run.ref : undefined);
  const again = [
    ...(landed
      ? [`${git} merge ${landed}`, "take the landed slices out of the plan, and out of every depends_on"]
      : []),
    `run brunch cook again${landed && mode === "greenfield" ? ` in ${nearby(repo)}, with \`mode: brownfield\`` : ""}`,
    ...(mode === "greenfield" ? ["(only a run that completes is checked out in --out)"] : []),
  ];
  const looks: [string, string][] = landed ? [["See what landed", changes(landed)]] : [];
  return [...looks, ["Read the report", "brunch report"], ["Carry on", again.join("\n")]];
}
