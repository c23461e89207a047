import { serveJsonLines } from "@brunchkit/capabilities/json-lines";
import type { Outcome } from "../outcome.js";
import type { Session } from "../terminal/session.js";
import { servedWorkspace, type ServerFlags } from "./served-workspace.js";

export const agent = (session: Session, flags: ServerFlags): Promise<Outcome> =>
  servedWorkspace(session, flags, (workspace) =>
    serveJsonLines(workspace, { input: process.stdin, output: process.stdout, signal: session.signal }),
  );
