import { survey } from "@brunchkit/cook";
import type { Spec } from "@brunchkit/intent-graph";
import { consult } from "@brunchkit/planner";
import { extractionSchema, proseOf, type SpecFile, specFromExtraction } from "@brunchkit/spec-import";
import * as Either from "effect/Either";
import { rethrow } from "../capability-error.js";
import { type AgentOptions, type Desk, openDesk } from "../desk.js";
import { extractionPrompt } from "./extraction-prompt.js";
import { type ReadSpec, readSpecSource } from "./read-spec.js";

/** As `readSpec`, but prose is read by an agent, and each item's quote is checked against the file. */
export async function extractSpec(place: string, options: AgentOptions = {}): Promise<ReadSpec> {
  const { spec, findings, files } = readSpecSource(place);
  if (spec.format !== "prose") return { spec, findings };
  const desk = await openDesk(await survey(options).catch(rethrow), options);
  return { spec: await extractAt(desk, files), findings: [] };
}

export const extractAt = (desk: Desk, files: readonly SpecFile[]): Promise<Spec> =>
  desk.ask((consultant) =>
    consult(consultant, {
      role: "extractor",
      prompt: extractionPrompt(proseOf(files)),
      tool: "submit_items",
      schema: extractionSchema,
      judge: (result) => {
        const read = specFromExtraction(files, result);
        return read.ok ? Either.right(read.spec) : Either.left(read.findings.map(({ message }) => message));
      },
      hint: 'List the requirements as bullets under a heading "Requirements", which needs no agent.',
    }),
  );
