import path from "node:path";
import { readPlanFile } from "@brunchkit/cook/plan-file";
import { type CompileOptions, compilePlan } from "@brunchkit/net-compiler";
import { netJsonChunks } from "@brunchkit/petri-net";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import type { Session } from "../terminal/session.js";

export type CompileFlags = CompileOptions;

export function compile(session: Session, file: string, flags: CompileFlags): Outcome {
  const read = readPlanFile(path.resolve(file));
  if (!read.ok) return refusal(session, EXIT.input, read.findings);
  const { net } = compilePlan(read.plan, flags);
  return { exit: EXIT.done, chunks: netJsonChunks(net), diagnostics: renderFindings(read.findings, session.errColors) };
}
