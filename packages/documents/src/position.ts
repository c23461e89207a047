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
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

/** The position of whatever follows a text. */
export const positionAfter = (text: string): Position => positionsIn(text)(text.length);

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
