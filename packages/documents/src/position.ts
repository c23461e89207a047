import { binarySearch } from "./binary-search.js";

/** A line and a column, each counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Gives the position of an offset in one text. */
export type PositionAt = (offset: number) => Position;

/** Turns offsets into positions. Lines are indexed on first use, which a clean document never reaches. */
export function positionsIn(text: string): PositionAt {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(text);
    const line = binarySearch(starts, (start) => start <= offset);
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}

/** The position of whatever follows a text. */
export const positionAfter = (text: string): Position => positionsIn(text)(text.length);

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
