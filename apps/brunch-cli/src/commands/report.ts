import { readReport } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { safe } from "../render/text.js";

export async function report(run: string | undefined): Promise<Outcome> {
  const json = await readReport({ run });
  return { exit: EXIT.done, json, text: safe(json.markdown.trimEnd()) };
}
