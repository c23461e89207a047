import type { RunSummary } from "@brunchkit/capabilities/internal/terminal";
import truncate from "cli-truncate";
import { type Colors, duration } from "./text.js";
import { costOf, landedOf, unitLines, unitsOf } from "./units.js";

/** The terminal at one moment. */
export interface Viewport {
  readonly now: number;
  readonly columns: number;
  readonly rows: number;
  readonly stopping: boolean;
}

const BAR = 24;
const BY_INTEREST = ["running", "halted", "pending", "blocked", "skipped", "done"];

/** One frame of the live view. It always fits the screen: when there are too many units, those at work come first. */
export function renderLive(run: RunSummary, { now, columns, rows, stopping }: Viewport, colors: Colors): string {
  const units = unitsOf(run);
  const filled = Math.floor(
    (BAR * units.filter(({ status }) => status === "done" || status === "skipped").length) / units.length,
  );
  const bar = colors.green("█".repeat(filled)) + colors.dim("░".repeat(BAR - filled));
  const head = `${bar} ${[landedOf(run), duration(now - run.startedAt), stopping ? "stopping" : costOf(run)].join(" · ")}`;
  const room = Math.max(1, rows - 4);
  const shown =
    units.length <= room
      ? units
      : units.toSorted((a, b) => BY_INTEREST.indexOf(a.status) - BY_INTEREST.indexOf(b.status)).slice(0, room);
  const rest = shown.length < units.length ? [colors.dim(`    and ${units.length - shown.length} more`)] : [];
  return ["", head, ...unitLines(shown, now, colors), ...rest]
    .map((line) => truncate(line, Math.max(1, columns - 1)))
    .join("\n");
}
