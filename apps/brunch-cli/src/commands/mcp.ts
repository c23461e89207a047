import { serveMcp } from "@brunchkit/capabilities/mcp";
import manifest from "../../package.json" with { type: "json" };
import type { Outcome } from "../outcome.js";
import type { Session } from "../terminal/session.js";
import { servedWorkspace, type ServerFlags } from "./served-workspace.js";

export const mcp = (session: Session, flags: ServerFlags): Promise<Outcome> =>
  servedWorkspace(session, flags, (workspace) =>
    serveMcp(workspace, {
      input: process.stdin,
      output: process.stdout,
      signal: session.signal,
      version: manifest.version,
      onProblem: session.say,
    }),
  );
