import { type Edge, type EdgeProps, Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import type { ReactNode } from "react";
import type { Tone } from "../../../parts/indicators.js";

export type PlaceNode = Node<{ label: string; tokens: number; tone: Tone }, "place">;
export type BarNode = Node<{ fired: boolean; faint: boolean }, "bar">;

/** `firing` is the number of the frame in which tokens cross it. Those that leave a bar wait for those that enter it. */
export type ArcEdge = Edge<
  { path: string; firing: number | undefined; leaves: boolean; pool: boolean; faint: boolean },
  "arc"
>;

const HANDLES = (
  <>
    <Handle type="target" position={Position.Left} isConnectable={false} />
    <Handle type="source" position={Position.Right} isConnectable={false} />
  </>
);

const Place = ({ data: { label, tokens, tone } }: NodeProps<PlaceNode>): ReactNode => (
  <div className="net-place" data-tone={tokens > 0 ? tone : "plain"} data-marked={tokens > 0 || undefined}>
    {HANDLES}
    <strong>{tokens}</strong>
    <span>{label}</span>
  </div>
);

const Bar = ({ data: { fired, faint } }: NodeProps<BarNode>): ReactNode => (
  <div className="net-bar" data-fired={fired || undefined} data-faint={faint || undefined}>
    {HANDLES}
  </div>
);

const Arc = ({ data, markerEnd }: EdgeProps<ArcEdge>): ReactNode =>
  data && (
    <g
      className="net-arc"
      data-fired={data.firing !== undefined || undefined}
      data-pool={data.pool || undefined}
      data-faint={data.faint || undefined}
    >
      <path d={data.path} markerEnd={markerEnd} />
      {data.firing !== undefined && (
        <circle
          key={data.firing}
          className="net-token"
          data-leaves={data.leaves || undefined}
          r={6}
          style={{ offsetPath: `path("${data.path}")` }}
        />
      )}
    </g>
  );

export const NODE_TYPES = { place: Place, bar: Bar };
export const EDGE_TYPES = { arc: Arc };
