import path from "node:path";
import { readPlanFile } from "@brunchkit/cook/plan-file";
import { type Compiled, type CompileOptions, compilePlan, properEndOf } from "@brunchkit/net-compiler";
import { type ProjectionOptions, toSdcpn } from "@brunchkit/net-compiler/petrinaut";
import { netJsonChunks } from "@brunchkit/petri-net";
import { toDot, toMermaid, toPnml, toPromela } from "@brunchkit/petri-net/analysis";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { objectChunks, wrappedChunks } from "../render/json-chunks.js";
import type { Session } from "../terminal/session.js";

export interface CompileFlags extends CompileOptions {
  readonly format?: keyof typeof FORMATS;
  readonly petrinautFold?: ProjectionOptions["fold"];
  readonly petrinautLanes?: ProjectionOptions["lanes"];
}

const FORMATS = {
  json: ({ net }) => netJsonChunks(net),
  sdcpn: ({ net }, view) => objectChunks(toSdcpn(net, view)),
  pnml: ({ net }) => toPnml(net),
  dot: ({ net }) => toDot(net),
  mermaid: ({ net }) => toMermaid(net),
  promela: (compiled) => toPromela(compiled.net, { properEnd: properEndOf(compiled) }),
} satisfies Record<string, (compiled: Compiled, view: ProjectionOptions) => Iterable<string>>;

export function compile(session: Session, file: string, flags: CompileFlags): Outcome {
  const { format = "json", petrinautFold: fold, petrinautLanes: lanes } = flags;
  const read = readPlanFile(path.resolve(file));
  if (!read.ok) return refusal(session, EXIT.input, read.findings);
  const findings = [...read.findings];
  if (format !== "sdcpn" && (fold === "color" || lanes === "mechanical")) {
    const message = "--petrinaut-fold and --petrinaut-lanes apply only to --format sdcpn.";
    findings.push({ code: "unused-flag", severity: "warning", message });
  }
  const chunks = FORMATS[format](compilePlan(read.plan, flags), { title: path.basename(file), fold, lanes });
  return {
    exit: EXIT.done,
    chunks: session.json && format !== "json" && format !== "sdcpn" ? wrappedChunks(format, chunks) : chunks,
    diagnostics: renderFindings(findings, session.errColors),
  };
}
