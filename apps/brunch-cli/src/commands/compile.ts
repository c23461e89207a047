import path from "node:path";
import { call } from "@brunchkit/capabilities/internal/terminal";
import { type Compiled, type CompileOptions, compilePlan, properEndOf } from "@brunchkit/net-compiler";
import { type ProjectionOptions, toSdcpn } from "@brunchkit/net-compiler/internal/petrinaut";
import { toDot, toMermaid, toPnml, toPromela } from "@brunchkit/petri-net/analysis";
import { netJsonChunks } from "@brunchkit/petri-net/internal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/messages.js";
import type { Session } from "../terminal/session.js";

interface CompileFlags extends CompileOptions {
  readonly format?: keyof typeof FORMATS;
  readonly petrinautFold?: ProjectionOptions["fold"];
  readonly petrinautLanes?: ProjectionOptions["lanes"];
}

const FORMATS = {
  json: ({ net }) => netJsonChunks(net),
  sdcpn: ({ net }, view) => netJsonChunks(toSdcpn(net, view)),
  pnml: ({ net }) => toPnml(net),
  dot: ({ net }) => toDot(net),
  mermaid: ({ net }) => toMermaid(net),
  promela: (compiled) => toPromela(compiled.net, { properEnd: properEndOf(compiled) }),
} satisfies Record<string, (compiled: Compiled, view: ProjectionOptions) => Iterable<string>>;

export async function compile(session: Session, file: string, flags: CompileFlags): Promise<Outcome> {
  const { format = "json", petrinautFold: fold, petrinautLanes: lanes } = flags;
  const read = await call("planFile.read", { file: path.resolve(file) });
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

/** `{ format, text }`, without the text ever being one string. */
function* wrappedChunks(format: string, chunks: Iterable<string>): Generator<string> {
  yield `{"format":${JSON.stringify(format)},"text":"`;
  for (const chunk of chunks) yield JSON.stringify(chunk).slice(1, -1);
  yield '"}\n';
}
