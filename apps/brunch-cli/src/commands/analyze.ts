import { createReadStream } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { call, type FileFinding } from "@brunchkit/capabilities/internal/terminal";
import { compilePlan, properEndOf } from "@brunchkit/net-compiler";
import type { Net } from "@brunchkit/petri-net";
import { type Exploration, exploreInSteps, type ExploreOptions, readPnml } from "@brunchkit/petri-net/analysis";
import { PNML_MAX_BYTES } from "@brunchkit/petri-net/internal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderExploration, type Subject } from "../render/exploration.js";
import { renderFindings } from "../render/messages.js";
import { counted } from "../render/text.js";
import type { Session } from "../terminal/session.js";

interface AnalyzeFlags {
  readonly maxStates?: number;
  readonly jobs?: number;
  readonly maxRetries?: number;
}

interface Read {
  readonly subject?: Subject & Pick<ExploreOptions, "properEnd"> & { readonly net: Net };
  readonly findings: readonly FileFinding[];
}

const PROGRESS_MS = 2000;

const COMPILED_NET: FileFinding = {
  code: "compiled-net",
  severity: "error",
  message: "This is a net in JSON, and analyze reads a plan or PNML.",
  hint: "Give the plan that it was compiled from, or compile that with --format pnml.",
};

export async function analyze(session: Session, file: string, flags: AnalyzeFlags): Promise<Outcome> {
  const { subject, findings } = await readNet(path.resolve(file), flags);
  if (!subject) return refusal(session, EXIT.input, findings);
  const found = await search(session, subject.net, { maxStates: flags.maxStates, properEnd: subject.properEnd });
  return {
    exit: EXIT.done,
    json: { ...found, findings },
    text: renderExploration(found, subject, session.outColors),
    diagnostics: renderFindings(findings, session.errColors),
  };
}

/** The file is read once, as it may be a pipe. */
async function readNet(file: string, flags: AnalyzeFlags): Promise<Read> {
  const bytes = await buffer(createReadStream(file, { end: PNML_MAX_BYTES })).catch(() => undefined);
  // The plan reader words why a file cannot be read.
  if (!bytes) return { findings: (await call("planFile.read", { file })).findings };
  const inFile = (findings: readonly FileFinding[]): FileFinding[] => findings.map((each) => ({ ...each, file }));
  if (isXml(file, bytes)) {
    const read = readPnml(bytes);
    const findings = inFile(read.findings);
    if (flags.jobs !== undefined || flags.maxRetries !== undefined) {
      findings.push({
        code: "unused-flag",
        severity: "warning",
        message: "--jobs and --max-retries apply only to a plan.",
      });
    }
    return read.ok ? { subject: { kind: "pnml", net: read.net, names: read.names }, findings } : { findings };
  }
  const read = await call("planFile.read", { file, bytes });
  const { findings } = read;
  if (!read.ok) return { findings: isCompiledNet(bytes) ? inFile([COMPILED_NET]) : findings };
  const compiled = compilePlan(read.plan, flags);
  return { subject: { kind: "plan", net: compiled.net, names: new Map(), properEnd: properEndOf(compiled) }, findings };
}

/** No plan starts with "<". Byte-order marks, UTF-16's zero bytes and blanks may come before it. */
function isXml(file: string, bytes: Uint8Array): boolean {
  const first = bytes.find((byte) => byte > 0x20 && byte < 0x80);
  return first === 0x3c || /\.(pnml|xml)$/i.test(file);
}

const isCompiledNet = (bytes: Buffer): boolean =>
  /^\s*\{\s*"format":\s*\d+,\s*"places":/.test(bytes.toString("utf8", 0, 200));

async function search(session: Session, net: Net, options: ExploreOptions): Promise<Exploration> {
  session.catchSignals();
  const steps = exploreInSteps(net, options);
  let said = performance.now();
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() - said >= PROGRESS_MS) {
      const { states, edges, waiting } = step.value;
      session.say(`${counted(states, "state")}, ${counted(edges, "edge")}; ${counted(waiting, "state")} to visit`);
      said = performance.now();
    }
    // A signal is heard only between turns of the event loop.
    await setImmediate();
    session.signal.throwIfAborted();
  }
}
