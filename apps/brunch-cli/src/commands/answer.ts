import { answer, type AnswerOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { mark } from "../render/news.js";
import type { Session } from "../terminal/session.js";

export async function answerCommand({ outColors }: Session, options: AnswerOptions): Promise<Outcome> {
  const receipt = await answer(options);
  const next = receipt.running ? "The run is going on, and takes it now." : `Next: brunch resume ${receipt.runId}`;
  return {
    exit: EXIT.done,
    json: { ok: true, ...receipt },
    text: `${mark("done", outColors)} The answer to ${receipt.unit} is stored. ${next}`,
  };
}
