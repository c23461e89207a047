import "./home.css";
import type { ReactNode } from "react";
import { useRead } from "../../api/queries.js";
import { AgentCard } from "./agent-card.js";
import { NewSpec } from "./new-spec.js";
import { Questions } from "./questions.js";
import { RunList } from "./run-list.js";
import { SpecList } from "./spec-list.js";

export function HomePage(): ReactNode {
  const status = useRead("agent.status", {});
  return (
    <div className="page">
      <header>
        <h1>{status.data?.name ?? "Workspace"}</h1>
        <p className="muted small words">{status.data?.root ?? " "}</p>
      </header>
      <Questions />
      <div className="home-columns">
        <div className="stack">
          <NewSpec />
          <SpecList />
        </div>
        <div className="stack">
          <AgentCard status={status} />
          <RunList />
        </div>
      </div>
    </div>
  );
}
