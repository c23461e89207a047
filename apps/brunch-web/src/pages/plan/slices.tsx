import { type ReactNode, useState } from "react";
import { Graph, type GraphNode } from "../../parts/graph/graph.js";
import { Tabs } from "../../parts/tabs.js";
import type { Valid } from "./findings.js";
import { SliceDetail } from "./slice-detail.js";
import { SliceList } from "./slice-list.js";

const VIEWS = ["Graph", "List"] as const;

export function Slices({ checked }: { readonly checked: Valid }): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Graph");
  const [chosen, setChosen] = useState<string>();
  const { graph, plan, changedSpecs } = checked;
  const stale = new Set(changedSpecs.flatMap(({ slices }) => slices.map(({ slice }) => slice)));
  const words = new Map([
    ...plan.epics.map(({ id, summary }) => [id, `Epic: ${summary}`] as const),
    ...plan.slices.map(({ id, definition }) => [id, definition] as const),
  ]);
  const rows = graph.nodes.map(({ id, critical }) => ({
    id,
    critical,
    stale: stale.has(id),
    words: words.get(id) ?? "",
  }));
  const nodes = rows.map((row): GraphNode => ({
    id: row.id,
    title: row.id,
    detail: `${row.stale ? "Stale: " : ""}${row.words.slice(0, 200)}`,
    tone: row.stale ? "warn" : row.critical ? "accent" : "plain",
    strong: row.critical,
  }));
  return (
    <section className="card stack" aria-labelledby="plan-slices">
      <h2 id="plan-slices">Slices</h2>
      <Tabs label="How the slices are shown" names={VIEWS} chosen={view} onChoose={setView}>
        {view === "List" ? (
          <SliceList checked={checked} rows={rows} chosen={chosen} onChoose={setChosen} />
        ) : (
          <>
            <Graph
              // An edit that changes its shape has it fitted to the view again.
              key={`${graph.nodes.length} ${graph.edges.length}`}
              label="The slice graph"
              nodes={nodes}
              edges={graph.edges.map(({ from, to, critical }) => ({ from, to, strong: critical }))}
              chosen={chosen}
              startAt={checked.forecast.criticalPath.at(-1)}
              onChoose={setChosen}
            />
            <p className="muted small">
              <span className="plan-key" /> The critical path is the longest chain of work: no number of agents can
              shorten it. Choose a slice to open it.
            </p>
            <div aria-live="polite">{chosen !== undefined && <SliceDetail checked={checked} id={chosen} />}</div>
          </>
        )}
      </Tabs>
    </section>
  );
}
