import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import type { OutputOf } from "../../../api/call.js";
import { useRead } from "../../../api/queries.js";
import { Badge } from "../../../parts/indicators.js";
import { Loaded } from "../../../parts/states.js";
import { counted, moment } from "../../../parts/wording.js";
import { detailsOf, DOUBTS, edgeName } from "../vocabulary.js";
import { Changes } from "../words/changes.js";
import { ItemLink } from "../words/item-link.js";
import { LongList } from "../words/long-list.js";
import { ItemEditor } from "./item-editor.js";

interface ItemPageProps {
  readonly specId: string;
  readonly code: string;
  readonly onDiscuss: (() => void) | undefined;
}

export function ItemPage({ specId, code, onDiscuss }: ItemPageProps): ReactNode {
  const query = useRead("item.read", { specId, code });
  const log = useRead("changeset.log", { specId, code });
  const isGone = query.error?.failure.code === "unknown-item";
  const view = isGone ? undefined : query.data;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <article className="stack spec-detail" aria-labelledby="item">
      <div className="row apart">
        <div className="row">
          <h2 ref={heading} id="item" tabIndex={-1}>
            {code}
          </h2>
          {view && [view.item.kind, ...detailsOf(view.item)].map((detail) => <Badge key={detail}>{detail}</Badge>)}
        </div>
        <Link href={`/specs/${specId}`}>All items</Link>
      </div>
      {isGone ? (
        <p>{code} is not in the spec.</p>
      ) : (
        <Loaded query={query}>{({ item }) => <p className="words spec-content">{item.content}</p>}</Loaded>
      )}
      {!query.isPending && (
        <ItemEditor specId={specId} code={code} view={view}>
          <button type="button" disabled={!onDiscuss} onClick={onDiscuss}>
            Discuss
          </button>
        </ItemEditor>
      )}
      {view && <ItemRelations {...view} />}
      {log.error?.failure.code !== "unknown-item" && (
        <section className="stack" aria-label="History">
          <h3>History</h3>
          <Loaded query={log}>
            {({ changesets }) => (
              <LongList all={changesets} step={10}>
                {(entry) => (
                  <li key={entry.revision} className="spec-entry">
                    <p className="words muted small">
                      Revision {entry.revision} · {entry.author} · {entry.cause} · {moment(entry.at)}
                    </p>
                    <Changes diff={entry} />
                  </li>
                )}
              </LongList>
            )}
          </Loaded>
        </section>
      )}
    </article>
  );
}

function ItemRelations({ item, edges, neighbours, leftOut, impact }: OutputOf<"item.read">): ReactNode {
  const { file, line, id } = item.source;
  const origin =
    file === "changeset"
      ? `Revision ${line}`
      : /^chat-\d+$/.test(file)
        ? `Turn ${line} of ${file}`
        : `${file}, line ${line}`;
  return (
    <>
      <section className="stack" aria-label="Where it came from">
        <h3>Where it came from</h3>
        {item.quote && <blockquote className="words spec-findings">“{item.quote}”</blockquote>}
        <p className="words muted small">{id ? `${origin}, as ${id}` : origin}</p>
      </section>
      <section className="stack" aria-label="An edit would put in doubt">
        <h3>An edit would put in doubt</h3>
        {impact.length === 0 && <p className="muted">Nothing.</p>}
        <LongList all={impact} step={10}>
          {({ code, doubt }) => (
            <li key={code} className="spec-line">
              <ItemLink code={code} /> {DOUBTS[doubt]}
            </li>
          )}
        </LongList>
      </section>
      <section className="stack" aria-label="Relations">
        <h3>Relations</h3>
        {edges.length === 0 && <p className="muted">None.</p>}
        <LongList all={edges}>
          {(edge) => {
            const other = edge.from === item.code ? edge.to : edge.from;
            return (
              <li key={edgeName(edge)} className="spec-line">
                <ItemLink code={other} />
                <div>
                  <p className="spec-clamp">{neighbours.find(({ code }) => code === other)?.content}</p>
                  <p className="words muted small">
                    {[edgeName(edge), edge.basis, edge.quote && `“${edge.quote}”`].filter(Boolean).join(" · ")}
                  </p>
                </div>
              </li>
            );
          }}
        </LongList>
        {leftOut > 0 && <p className="muted small">And {counted(leftOut, "other")}.</p>}
      </section>
    </>
  );
}
