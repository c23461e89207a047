import type { Edges } from "./wait-graph.js";

/**
 * One cycle from each knot of nodes that wait for one another, ending on the node where it starts: the shortest through
 * the knot's first node. Listing every cycle could take exponential time.
 */
export function* cycles(edges: Edges): Generator<number[]> {
  const component = components(edges);
  const searched = new Set<number | undefined>();
  for (const [node, targets] of edges.entries()) {
    const own = component[node];
    if (searched.has(own) || !targets.some((target) => component[target] === own)) continue;
    searched.add(own);
    yield shortestCycle(edges, node, (other) => component[other] === own);
  }
}

/** Tarjan's strongly connected components, on a stack of its own because a chain may be 50,000 long. */
function components(edges: Edges): Int32Array {
  const component = new Int32Array(edges.length).fill(-1);
  const entered = new Int32Array(edges.length);
  const unassigned: number[] = [];
  const frames: { readonly node: number; next: number; low: number }[] = [];
  let clock = 0;
  const enter = (node: number): void => {
    entered[node] = ++clock;
    unassigned.push(node);
    frames.push({ node, next: 0, low: clock });
  };

  for (const root of edges.keys()) {
    if (entered[root] === 0) enter(root);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const target = edges[frame.node]?.[frame.next++];
      if (target === undefined) {
        frames.pop();
        const parent = frames.at(-1);
        if (parent) parent.low = Math.min(parent.low, frame.low);
        if (frame.low !== entered[frame.node]) continue;
        for (const member of unassigned.splice(unassigned.lastIndexOf(frame.node))) component[member] = frame.node;
      } else if (entered[target] === 0) enter(target);
      else if (component[target] === -1) frame.low = Math.min(frame.low, entered[target] ?? frame.low);
    }
  }
  return component;
}

function shortestCycle(edges: Edges, start: number, inKnot: (node: number) => boolean): number[] {
  // A Map visits what is added while it is iterated, so it is also the search's queue.
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const target of edges[node] ?? []) {
      if (target === start) {
        const backwards = [start];
        for (let at: number | undefined = node; at !== undefined; at = cameFrom.get(at)) backwards.push(at);
        return backwards.reverse();
      }
      if (inKnot(target) && !cameFrom.has(target)) cameFrom.set(target, node);
    }
  }
  throw new Error("A strongly connected component has no cycle.");
}
