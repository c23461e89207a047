import { type ReactNode, useEffect, useRef, useState } from "react";
import { Empty } from "../../../parts/states.js";
import { Tabs } from "../../../parts/tabs.js";
import type { Spec } from "../vocabulary.js";
import { ItemGraph } from "./item-graph.js";
import { ItemList } from "./item-list.js";
import { ItemPage } from "./item-page.js";

interface IntentPanelProps {
  readonly spec: Spec;
  readonly code: string | undefined;
  readonly onDiscuss: (() => void) | undefined;
}

export function IntentPanel({ spec, code, onDiscuss }: IntentPanelProps): ReactNode {
  const [view, setView] = useState<"List" | "Graph">("List");
  const previous = useRef(code);
  useEffect(() => {
    if (code === undefined) document.getElementById(`item-${previous.current}`)?.focus();
    previous.current = code;
  }, [code]);
  const isEmpty = spec.items.length === 0;
  return (
    <aside className="stack spec-panel" aria-label="The spec's items" data-view={view}>
      <Tabs label="Show the items as" names={["List", "Graph"]} chosen={view} onChoose={setView}>
        {isEmpty && <Empty title="Nothing here yet">The spec grows here as you answer.</Empty>}
        {!isEmpty && view === "Graph" && <ItemGraph spec={spec} code={code} />}
        {!isEmpty && view === "List" && code === undefined && <ItemList spec={spec} />}
        {code !== undefined && <ItemPage key={code} specId={spec.specId} code={code} onDiscuss={onDiscuss} />}
      </Tabs>
    </aside>
  );
}
