import { KIND_HEADINGS } from "@brunchkit/intent-graph/internal";
import { type ReactNode, useDeferredValue } from "react";
import { Link } from "wouter";
import { Badge } from "../../../parts/indicators.js";
import { Empty } from "../../../parts/states.js";
import { useDraft } from "../../../parts/use-draft.js";
import type { Spec } from "../vocabulary.js";
import { LongList } from "../words/long-list.js";

export function ItemList({ spec: { specId, items, needs } }: { readonly spec: Spec }): ReactNode {
  const [filter, setFilter] = useDraft(`filter ${specId}`);
  const words = useDeferredValue(filter).toLowerCase().split(/\s+/);
  const found = items.filter(({ code, kind, content }) => {
    const text = `${code} ${kind} ${content}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const doubted = new Set(needs.map(({ code }) => code));
  return (
    <>
      <input
        type="search"
        aria-label="Filter the items"
        placeholder="Filter by words, code or kind"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      {found.length === 0 && <Empty title="No item matches" />}
      {Object.entries(KIND_HEADINGS).map(([kind, name]) => {
        const group = found.filter((item) => item.kind === kind);
        return (
          group.length > 0 && (
            <section key={kind} className="spec-group" aria-label={name}>
              <h3>
                {name} <span className="muted">{group.length.toLocaleString("en")}</span>
              </h3>
              <LongList all={group} step={25}>
                {({ code, content }) => (
                  <li key={code}>
                    <Link id={`item-${code}`} className="spec-line spec-item" href={`/specs/${specId}/${code}`}>
                      <span className="spec-code">{code}</span> <span className="spec-clamp">{content}</span>{" "}
                      {doubted.has(code) && <Badge tone="warn">in doubt</Badge>}
                    </Link>
                  </li>
                )}
              </LongList>
            </section>
          )
        );
      })}
    </>
  );
}
