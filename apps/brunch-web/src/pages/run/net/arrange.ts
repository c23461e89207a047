import type { Shape } from "../../../parts/graph/layout-worker.js";
import type { Net } from "./use-replay.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `lying` is for a bar that is crossed from above or below. */
export type Bar = Point & { readonly lying: boolean };

const CELL_WIDTH = 160;
const CELL_HEIGHT = 120;
const GUTTER = 76;
const CLEARANCE = 40;

/** One row for each stage. In a single row the net would be too long to read. */
export const shapeOf = ({ places }: Net): Shape => ({
  nodes: places.map(({ id }) => [id, CELL_WIDTH, CELL_HEIGHT]),
  edges: places.flatMap(({ id, stage }, index) => {
    const next = places[index + 1];
    return next?.stage === stage ? [[id, next.id] as const] : [];
  }),
});

/** The centres of the places and the bars. One row runs backwards, so that the usual way is one unbroken line. */
export function arrange(
  { places, transitions }: Net,
  laidOut: ReadonlyMap<string, Point>,
): { circles: Map<string, Point>; bars: Map<string, Bar> } {
  const rows = [...new Set([...laidOut.values()].map(({ y }) => y))].sort((a, b) => a - b);
  const stages = [...new Set(places.map(({ stage }) => stage))];
  const end = Math.max(...places.map(({ id, stage }) => (stage === "code" ? (laidOut.get(id)?.x ?? 0) : 0)));
  const circles = new Map<string, Point>();
  for (const { id, stage } of places) {
    const x = laidOut.get(id)?.x;
    const y = rows[stages.indexOf(stage)];
    if (x !== undefined && y !== undefined) circles.set(id, { x: stage === "code" ? end - x : x, y });
  }

  const bars = new Map<string, Bar>();
  const isTaken = (at: Point): boolean =>
    [...bars.values()].some(({ x, y }) => Math.hypot(x - at.x, y - at.y) < CLEARANCE);
  for (const { id, kind, from, to } of transitions) {
    const start = circles.get(from ?? to ?? "pool");
    const finish = circles.get(to ?? from ?? "pool");
    if (!start || !finish) continue;
    const middle = (start.x + finish.x) / 2;
    const level = start.y === finish.y;
    if (kind === "usual") {
      bars.set(id, { x: middle, y: level ? start.y : start.y + GUTTER, lying: !level });
      continue;
    }
    // Any other goes between two rows, as near to half way as there is room.
    const above = rows.slice(0, -1).findLast((y) => y <= (start.y + finish.y - (level ? 0 : 1)) / 2) ?? start.y;
    const lying = Math.abs(start.y - finish.y) > Math.abs(start.x - finish.x);
    let bar = { x: middle, y: above + GUTTER, lying };
    for (let tries = 1; isTaken(bar); tries += 1) bar = { ...bar, x: bar.x + (tries % 2 ? 1 : -1) * tries * CLEARANCE };
    bars.set(id, bar);
  }
  return { circles, bars };
}

/** A straight path between two centres that stops short of each. */
export function pathBetween(from: Point, to: Point, [before, after]: readonly [number, number]): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const along = (distance: number): string =>
    `${from.x + ((to.x - from.x) * distance) / length} ${from.y + ((to.y - from.y) * distance) / length}`;
  return `M ${along(before)} L ${along(length - after)}`;
}
