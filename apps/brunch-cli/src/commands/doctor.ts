import { doctor, type DoctorOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { mark } from "../render/news.js";
import { indented, safe, safeLine } from "../render/text.js";
import type { Session } from "../terminal/session.js";

const MARKS = { ok: "done", warning: "warning", error: "halted" } as const;

export async function doctorCommand(session: Session, options: DoctorOptions): Promise<Outcome> {
  session.catchSignals();
  const { outColors, signal, say } = session;
  const checkup = await doctor({ ...options, signal, onNews: say });
  const width = Math.max(...checkup.checks.map(({ name }) => name.length));
  const lines = checkup.checks.map(({ name, status, message, hint }) => {
    const text = safe(hint === undefined ? message : `${message}\n${hint}`);
    return `${mark(MARKS[status], outColors)} ${safeLine(name).padEnd(width)}  ${indented(text, width + 4)}`;
  });
  const unproved = options.quick ? " None of the project's commands was tried." : "";
  const end = checkup.ok ? `Nothing found would stop a run.${unproved}` : "A run would stop at what is marked ✗.";
  return { exit: EXIT[checkup.kind ?? "done"], json: checkup, text: `${lines.join("\n")}\n\n${end}` };
}
