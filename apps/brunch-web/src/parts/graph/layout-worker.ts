import { Graph, layout } from "@dagrejs/dagre";

/** What a layout depends on. */
export interface Shape {
  readonly nodes: readonly (readonly [id: string, width: number, height: number])[];
  readonly edges: readonly (readonly [from: string, to: string])[];
}

/** The top left corner of each node, in the order of the shape's. */
export type Positions = readonly { readonly x: number; readonly y: number }[];

const LARGE = 300;

addEventListener("message", ({ data: { nodes, edges } }: MessageEvent<Shape>) => {
  const isLarge = nodes.length > LARGE;
  const graph = new Graph().setGraph({
    rankdir: "LR",
    nodesep: 16,
    ranksep: 56,
    ranker: isLarge ? "longest-path" : "network-simplex",
  });
  // The library keeps nodes in plain objects, where an id such as "constructor" is not safe.
  const numbers = new Map(nodes.map(([id], index) => [id, `n${index}`]));
  for (const [id, width, height] of nodes) graph.setNode(numbers.get(id) as string, { width, height });
  for (const [from, to] of edges) graph.setEdge(numbers.get(from) as string, numbers.get(to) as string, {});
  layout(graph, { disableOptimalOrderHeuristic: isLarge });
  const positions: Positions = nodes.map(([id, width, height]) => {
    const { x, y } = graph.node(numbers.get(id) as string) as Positions[number];
    return { x: x - width / 2, y: y - height / 2 };
  });
  postMessage(positions);
});
