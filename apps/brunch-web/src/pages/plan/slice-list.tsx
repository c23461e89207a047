import { type ReactNode, useState } from "react";
import { Badge } from "../../parts/indicators.js";
import { Empty } from "../../parts/states.js";
import type { Valid } from "./findings.js";
import { SliceDetail } from "./slice-detail.js";

interface SliceListProps {
  readonly checked: Valid;
  readonly rows: readonly { id: string; words: string; critical: boolean; stale: boolean }[];
  readonly chosen: string | undefined;
  readonly onChoose: (id: string | undefined) => void;
}

const PAGE = 50;

export function SliceList({ checked, rows, chosen, onChoose }: SliceListProps): ReactNode {
  const [filter, setFilter] = useState("");
  const [onlyCritical, setOnlyCritical] = useState(false);
  const [most, setMost] = useState(PAGE);
  const sought = filter.trim().toLowerCase();
  const matches = rows.filter(
    ({ id, words, critical }) => (critical || !onlyCritical) && `${id} ${words}`.toLowerCase().includes(sought),
  );
  return (
    <>
      <div className="row plan-filter">
        <input
          type="search"
          aria-label="Filter slices"
          placeholder="Filter by name or definition"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <label className="row">
          <input type="checkbox" checked={onlyCritical} onChange={({ target }) => setOnlyCritical(target.checked)} />
          Only the critical path
        </label>
        <span className="muted small" role="status">
          {matches.length.toLocaleString("en")} of {rows.length.toLocaleString("en")}
        </span>
      </div>
      {matches.length === 0 && <Empty title="No slice matches" />}
      <ul className="plain-list plan-list" aria-label="Slices">
        {matches.slice(0, most).map(({ id, words, critical, stale }) => (
          <li key={id}>
            <button
              type="button"
              aria-expanded={id === chosen}
              onClick={() => onChoose(id === chosen ? undefined : id)}
            >
              <strong>{id}</strong>
              <span className="muted clipped">{words.slice(0, 200)}</span>
              {stale && <Badge tone="warn">stale</Badge>}
              {critical && <Badge tone="accent">critical path</Badge>}
            </button>
            {id === chosen && <SliceDetail checked={checked} id={id} />}
          </li>
        ))}
      </ul>
      {matches.length > most && (
        <button type="button" onClick={() => setMost(most + 4 * PAGE)}>
          Show more slices
        </button>
      )}
    </>
  );
}
