import path from "node:path";
import { consult } from "@brunchkit/agent-host/consult";
import { type FileFinding, inspectProject } from "@brunchkit/project/internal";
import { extractionSchema, proseOf, specFromExtraction } from "@brunchkit/spec-import";
import { type Paragraph, unquotedParagraphs } from "@brunchkit/spec-import/internal";
import * as Either from "effect/Either";
import { rethrow } from "../capability-error.js";
import { type AgentOptions, type LoggedAgent, openLoggedAgent } from "../logged-agent.js";
import { extractionPrompt } from "./extraction-prompt.js";
import { type ReadSpec, readSpecSource, withUnread } from "./read-spec.js";
import type { SpecFiles } from "./spec-files.js";

/** As `readSpec`, but prose is read by an agent, and each item's quote is checked against the file. */
export async function extractSpec(specPath: string, options: AgentOptions = {}): Promise<ReadSpec> {
  const { spec, findings, ...source } = readSpecSource(specPath);
  if (spec.format !== "prose") return { spec, findings };
  const agent = await openLoggedAgent(await inspectProject(options).catch(rethrow), options);
  return extractWith(agent, source, options);
}

/** Says how many requirements were found. The findings are the paragraphs that no item quotes. */
export async function extractWith(
  agent: LoggedAgent,
  { folder, files, unread }: SpecFiles,
  { onNews, signal }: AgentOptions,
): Promise<ReadSpec> {
  const spec = await agent.ask(
    (consultant) =>
      consult(consultant, {
        role: "extractor",
        unit: "plan",
        prompt: extractionPrompt(proseOf(files)),
        tool: "submit_items",
        schema: extractionSchema,
        judge: (result) => {
          const read = specFromExtraction(files, result, { folderName: path.basename(folder) });
          return read.ok ? Either.right(read.spec) : Either.left(read.findings.map(({ message }) => message));
        },
        hint: 'List the requirements as bullets under a heading "Requirements", which needs no agent.',
      }),
    signal,
  );
  const found = spec.items.filter(({ kind }) => kind === "requirement").length;
  onNews?.(`Found ${found} ${found === 1 ? "requirement" : "requirements"} in the prose.`);
  return { spec: withUnread(spec, unread), findings: unquoted(unquotedParagraphs(files, spec), folder) };
}

const MAX_PARAGRAPHS = 20;
const MAX_OPENING = 80;

const unquoted = (paragraphs: readonly Paragraph[], folder: string): FileFinding[] =>
  paragraphs.slice(0, MAX_PARAGRAPHS).map(({ file, line, text }, index) => {
    const opening = `${text.slice(0, MAX_OPENING).replace(/\s+/g, " ")}${text.length > MAX_OPENING ? "…" : ""}`;
    const more = index === MAX_PARAGRAPHS - 1 ? paragraphs.length - MAX_PARAGRAPHS : 0;
    return {
      code: "unquoted-paragraph",
      severity: "warning",
      message: `No item quotes line ${line} of ${file}: "${opening}"${more > 0 ? `, nor ${more} more after it.` : ""}`,
      hint: 'If it asks for something, list the requirements under a heading "Requirements".',
      file: path.join(folder, file),
      line,
    };
  });
