import { type RefCallback, useCallback, useState } from "react";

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
