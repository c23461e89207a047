import { type ReactNode, useState } from "react";

interface LongListProps<Each> {
  readonly all: readonly Each[];
  readonly step?: number;
  /** Gives a list item, with its key. */
  readonly children: (each: Each, index: number) => ReactNode;
}

/** A list that draws only its start until more is asked for. */
export function LongList<Each>({ all, step = 50, children }: LongListProps<Each>): ReactNode {
  const [limit, setLimit] = useState(step);
  if (all.length === 0) return null;
  return (
    <ul className="plain-list spec-list">
      {all.slice(0, limit).map(children)}
      {all.length > limit && (
        <li>
          <button type="button" className="quiet" onClick={() => setLimit(limit + 4 * step)}>
            Show more ({(all.length - limit).toLocaleString("en")} left)
          </button>
        </li>
      )}
    </ul>
  );
}
