import { type ReactNode, useMemo } from "react";
import { useLocation } from "wouter";
import { Graph } from "../../../parts/graph/graph.js";
import type { Tone } from "../../../parts/indicators.js";
import { counted } from "../../../parts/wording.js";
import { type Item, relationName, type Spec } from "../vocabulary.js";

const MAX_DRAWN = 30;
const TONES: Partial<Record<Item["kind"], Tone>> = { goal: "accent", requirement: "busy", criterion: "good" };

export function ItemGraph({ spec, code }: { readonly spec: Spec; readonly code: string | undefined }): ReactNode {
  const [, go] = useLocation();
  const { specId, items, edges, needs } = spec;
  const centre =
    items.length > MAX_DRAWN
      ? (items.find((item) => item.code === code)?.code ?? edges[0]?.to ?? items[0]?.code)
      : undefined;
  const drawn = useMemo(() => (centre === undefined ? spec.items : around(spec, centre)), [spec, centre]);
  const doubted = new Set(needs.map((need) => need.code));
  return (
    <>
      <Graph
        key={`${centre} ${drawn.length} ${code === undefined}`}
        label="The intent graph"
        nodes={drawn.map((item) => ({
          id: item.code,
          title: `${item.code} · ${doubted.has(item.code) ? "in doubt" : item.kind}`,
          detail: item.content,
          tone: doubted.has(item.code) ? "warn" : TONES[item.kind],
        }))}
        edges={edges.map(({ from, to, relation, basis }) => ({
          from,
          to,
          label: relationName(relation),
          dashed: basis === "inferred",
        }))}
        chosen={code}
        onChoose={(id) => go(`/specs/${specId}/${id}`)}
      />
      {centre !== undefined && (
        <p className="muted small">
          Around {centre}: {drawn.length} of {counted(items.length, "item")}. Choose another, here or in the list, to
          move there.
        </p>
      )}
    </>
  );
}

/** The items nearest to one, as many as can be read. */
function around({ items, edges }: Spec, centre: string): Item[] {
  const near = new Set([centre]);
  for (const code of near)
    for (const { from, to } of edges)
      if (near.size < MAX_DRAWN && (from === code || to === code)) near.add(from).add(to);
  return items.filter(({ code }) => near.has(code));
}
