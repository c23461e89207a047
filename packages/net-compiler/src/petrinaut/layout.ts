import type { Net, Place, Transition } from "@brunchkit/petri-net";
import { isReturn } from "../budgets.js";
import { STEP_NAMES } from "../steps.js";
import { OUTCOMES } from "./run-outcome.js";
import { localName } from "./view.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

const COLUMN_WIDTH = 240;
const LINE_HEIGHT = 140;

/** A unit's life from left to right. Each stage has four columns: its place, a dispatch, `running`, the outcomes. */
const STAGES = [
  "waiting",
  ...STEP_NAMES.filter((name) => name !== "land"),
  "judging",
  "land",
  "return",
  "budget",
  "end",
];

/** Lays a net out in linear time, with a row for each unit, a column for each step, and what they share on top. */
export function layOut(net: Net): (node: Place | Transition) => Point {
  const rows = new Map<string | undefined, { lines: number; top: number; filled: Map<number, number> }>();
  const cells = new Map<Place | Transition, { column: number; line: number }>();
  const used = new Set<number>();
  for (const node of [...net.places, ...net.transitions]) {
    const row = rows.get(node.unit) ?? { lines: 0, top: 0, filled: new Map<number, number>() };
    const column = node.unit === undefined ? sharedColumn(node, cells.size) : unitColumn(node);
    const line = row.filled.get(column) ?? 0;
    row.filled.set(column, line + 1);
    row.lines = Math.max(row.lines, line + 1);
    rows.set(node.unit, row);
    cells.set(node, { column, line });
    used.add(column);
  }
  let top = 0;
  for (const row of rows.values()) {
    row.top = top;
    top += row.lines + 1;
  }
  const closedUp = new Map([...used].sort((a, b) => a - b).map((column, index) => [column, index]));
  return (node) => {
    const { column = 0, line = 0 } = cells.get(node) ?? {};
    return { x: (closedUp.get(column) ?? 0) * COLUMN_WIDTH, y: ((rows.get(node.unit)?.top ?? 0) + line) * LINE_HEIGHT };
  };
}

function sharedColumn(node: Place | Transition, index: number): number {
  if ("inputs" in node) return 1;
  if (Object.values(OUTCOMES).some(({ place }) => place === node.id)) return 4;
  return index === 0 ? 0 : 4 * (2 + (index % STEP_NAMES.length));
}

function unitColumn(node: Place | Transition): number {
  const [name = "", detail] = localName(node).split(":");
  const stage = stageOf(name);
  const isLater = stage === name && detail !== undefined && (detail === "running" || "inputs" in node);
  return 4 * STAGES.indexOf(stage) + (isLater ? 2 : 0) + ("inputs" in node ? 1 : 0);
}

function stageOf(name: string): string {
  if (STAGES.includes(name)) return name;
  if (["after", "sees", "start"].includes(name)) return "waiting";
  if (name === "judged") return "judging";
  if (isReturn(name)) return "return";
  return /-(left|spent)$/.test(name) ? "budget" : "end";
}
