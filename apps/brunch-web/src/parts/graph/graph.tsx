import "@xyflow/react/dist/style.css";
import "./graph.css";
import {
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
} from "@xyflow/react";
import { memo, type ReactNode, useEffect } from "react";
import type { Tone } from "../indicators.js";
import { Problem, Waiting } from "../states.js";
import { useLayout, useWidth } from "./use-layout.js";

export interface GraphNode {
  readonly id: string;
  readonly title: string;
  readonly detail?: string | undefined;
  readonly tone?: Tone | undefined;
  /** Drawn heavier, as on a critical path. */
  readonly strong?: boolean | undefined;
}

interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly label?: string | undefined;
  readonly strong?: boolean | undefined;
  readonly dashed?: boolean | undefined;
}

interface GraphProps {
  readonly label: string;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly chosen?: string | undefined;
  /** Where the view of a large graph starts, if none is chosen. */
  readonly startAt?: string | undefined;
  readonly onChoose: (id: string) => void;
}

const WIDTH = 176;
const HEIGHT = 52;

/** Past this many nodes, only those in view are drawn, and the view starts where they can be read. */
const MANY = 150;

type Box = Node<Omit<GraphNode, "id"> & { readonly chosen: boolean } & Record<string, unknown>, "box">;

const BoxNode = memo(
  ({ data: { title, detail, tone = "plain", strong, chosen } }: NodeProps<Box>) => (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className="graph-box"
        data-tone={tone}
        data-strong={strong || undefined}
        aria-pressed={chosen}
        title={[title, detail].filter(Boolean).join("\n")}
      >
        <strong className="clipped">{title}</strong>
        {detail && <span className="clipped">{detail}</span>}
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  ),
  (before, after) => JSON.stringify(before.data) === JSON.stringify(after.data),
);
const NODE_TYPES = { box: BoxNode };
const HANDLES: Box["handles"] = [
  { type: "target", position: Position.Left, x: 0, y: HEIGHT / 2 },
  { type: "source", position: Position.Right, x: WIDTH, y: HEIGHT / 2 },
];

/** Fits a small graph again when its frame changes width, and moves a large one to the node that is chosen. */
function KeepInView({
  width,
  isMany,
  chosen,
}: {
  readonly width: number;
  readonly isMany: boolean;
  readonly chosen: string | undefined;
}): null {
  const { fitView } = useReactFlow();
  useEffect(() => {
    if (width === 0) return;
    if (!isMany) void fitView({ maxZoom: 1 });
    else if (chosen !== undefined) void fitView({ nodes: [{ id: chosen }], maxZoom: 0.7 });
  }, [fitView, width, isMany, chosen]);
  return null;
}

/** Boxes and arrows, left to right. Each box is a button. */
export function Graph({ label, nodes, edges: given, chosen, startAt, onChoose }: GraphProps): ReactNode {
  const [width, watchWidth] = useWidth();
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = given.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const { at, error } = useLayout({
    nodes: nodes.map(({ id }) => [id, WIDTH, HEIGHT]),
    edges: edges.map(({ from, to }) => [from, to]),
  });
  if (!at)
    return <div className="graph">{error ? <Problem error={error} /> : <Waiting>Laying out the graph…</Waiting>}</div>;
  const boxes = nodes.flatMap(({ id, ...data }): Box[] => {
    const position = at.get(id);
    return position
      ? [
          {
            id,
            type: "box",
            position,
            width: WIDTH,
            height: HEIGHT,
            // The view is fitted only to what is measured, and a box that starts out of view is never drawn to be.
            measured: { width: WIDTH, height: HEIGHT },
            handles: HANDLES,
            data: { ...data, chosen: id === chosen },
          },
        ]
      : [];
  });
  const arrows = edges.map(({ from, to, label: words, strong, dashed }): Edge => ({
    id: JSON.stringify([from, to, words]),
    source: from,
    target: to,
    label: words,
    className: [strong && "strong", dashed && "dashed"].filter(Boolean).join(" "),
    markerEnd: { type: MarkerType.ArrowClosed, color: strong ? "var(--accent)" : "var(--line-strong)" },
  }));
  const isMany = nodes.length > MANY;
  const start = isMany ? { nodes: [{ id: chosen ?? startAt ?? nodes[0]?.id ?? "" }], maxZoom: 0.7 } : { maxZoom: 1 };
  return (
    <div className="graph" role="group" aria-label={label} ref={watchWidth}>
      <ReactFlow
        nodes={boxes}
        edges={arrows}
        nodeTypes={NODE_TYPES}
        onNodeClick={(_, { id }) => onChoose(id)}
        fitView
        fitViewOptions={start}
        minZoom={isMany ? 0.3 : 0.1}
        onlyRenderVisibleElements={isMany}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <KeepInView width={width} isMany={isMany} chosen={isMany ? chosen : undefined} />
        <Controls showInteractive={false} />
      </ReactFlow>
    </div>
  );
}
