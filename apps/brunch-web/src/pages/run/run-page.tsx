import { type ReactNode, useState } from "react";
import { Tabs } from "../../parts/tabs.js";
import { NetView } from "./net/net-view.js";

const TABS = ["Slices", "Timeline", "Net", "Report"] as const;

export function RunPage({ runId }: { readonly runId: string; readonly unit: string | undefined }): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Slices");
  return (
    <div className="page wide">
      <h1>{runId}</h1>
      <Tabs label="Views of the run" names={TABS} chosen={tab} onChoose={setTab}>
        {tab === "Net" && <NetView runId={runId} />}
      </Tabs>
    </div>
  );
}
