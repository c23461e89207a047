import "./run.css";
import { type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { refresh, useRead } from "../../api/queries.js";
import { Loaded } from "../../parts/states.js";
import { Tabs } from "../../parts/tabs.js";
import { useDraft } from "../../parts/use-draft.js";
import { NetView } from "./net/net-view.js";
import { Questions } from "./questions.js";
import { ReportView } from "./report-view.js";
import { RunHeader } from "./run-header.js";
import { SlicesView } from "./slices-view.js";
import { TimelineView } from "./timeline-view.js";
import { UnitPanel } from "./unit/unit-panel.js";
import { CHECK_MS, type Run, unitPath } from "./words.js";

const TABS = ["Slices", "Timeline", "Net", "Report"] as const;

export function RunPage({ runId, unit }: { readonly runId: string; readonly unit: string | undefined }): ReactNode {
  const query = useRead("run.overview", { runId });
  const isGoing = query.data?.status === "running";
  useEffect(() => {
    if (!isGoing) return undefined;
    const timer = setInterval(() => void refresh("runs"), CHECK_MS);
    return () => clearInterval(timer);
  }, [isGoing]);
  return (
    <div className="page wide run">
      <Loaded query={query}>{(run) => <RunView run={run} named={runId} unit={unit} />}</Loaded>
    </div>
  );
}

/** `named` is the run as the address names it, which may be by the end of its id. */
function RunView({ run, named, unit }: { run: Run; named: string; unit: string | undefined }): ReactNode {
  const [, navigate] = useLocation();
  const [chosen, choose] = useDraft(`tab of ${run.runId}`);
  const tab = TABS.find((name) => name === chosen) ?? "Slices";
  const opener = useRef<Element | null>(null);
  const views = useRef<HTMLDivElement>(null);
  function open(id: string): void {
    opener.current = document.activeElement;
    navigate(unitPath(named, id));
  }
  function close(): void {
    navigate(`/runs/${named}`);
    const { current: from } = opener;
    const back = from?.isConnected ? from : views.current?.querySelector('[role="tab"][aria-selected="true"]');
    if (back instanceof HTMLElement) back.focus({ preventScroll: true });
  }
  return (
    <>
      <RunHeader run={run} />
      <Questions run={run} onOpen={open} />
      <div className="run-body" data-open={unit !== undefined || undefined}>
        <div className="stack" ref={views}>
          <Tabs label="Views of the run" names={TABS} chosen={tab} onChoose={choose}>
            {tab === "Slices" && <SlicesView run={run} chosen={unit} onOpen={open} />}
            {tab === "Timeline" && <TimelineView runId={run.runId} chosen={unit} onOpen={open} />}
            {tab === "Net" && <NetView runId={run.runId} />}
            {tab === "Report" && <ReportView runId={run.runId} />}
          </Tabs>
        </div>
        {unit !== undefined && <UnitPanel run={run} unit={unit} onClose={close} />}
      </div>
    </>
  );
}
