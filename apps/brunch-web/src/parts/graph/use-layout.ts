import { type RefCallback, useCallback, useEffect, useState } from "react";
import type { Positions, Shape } from "./layout-worker.js";

interface Layout {
  readonly at?: ReadonlyMap<string, Positions[number]>;
  readonly error?: Error;
}

/** Lays a graph out off the page's thread, and again only when its shape changes. Until then, the last layout stands. */
export function useLayout(shape: Shape): Layout {
  const [layout, setLayout] = useState<Layout>({});
  const key = JSON.stringify(shape);
  useEffect(() => {
    const asked = JSON.parse(key) as Shape;
    const worker = new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Positions>) => {
      setLayout({ at: new Map(asked.nodes.map(([id], index) => [id, data[index] as Positions[number]])) });
      worker.terminate();
    });
    worker.addEventListener("error", ({ message }) =>
      setLayout({ error: new Error(`The graph could not be laid out. ${message ?? ""}`) }),
    );
    worker.postMessage(asked);
    return () => worker.terminate();
  }, [key]);
  return layout;
}

/** The width of the element that is given the ref, or 0 until it is known. */
export function useWidth(): [number, RefCallback<HTMLElement>] {
  const [width, setWidth] = useState(0);
  const watch = useCallback((frame: HTMLElement) => {
    const observer = new ResizeObserver(() => setWidth(frame.clientWidth));
    observer.observe(frame);
    return () => observer.disconnect();
  }, []);
  return [width, watch];
}
