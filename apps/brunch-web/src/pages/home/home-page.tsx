import type { ReactNode } from "react";
import { useRead } from "../../api/queries.js";
import { Graph } from "../../parts/graph/graph.js";
import { Loaded } from "../../parts/states.js";

export function HomePage(): ReactNode {
  return (
    <div className="page">
      <h1>Home</h1>
      <Loaded query={useRead("spec.list", {})}>{({ specs }) => <p>{specs.length} specs</p>}</Loaded>
      <Graph
        label="x"
        nodes={[
          { id: "a", title: "slug", detail: "done", tone: "good", strong: true },
          { id: "b", title: "link", detail: "running", tone: "busy" },
          { id: "c", title: "wrap", detail: "pending" },
        ]}
        edges={[
          { from: "a", to: "b", strong: true },
          { from: "a", to: "c", label: "verifies", dashed: true },
        ]}
        onChoose={(id) => (document.title = id)}
      />
    </div>
  );
}
