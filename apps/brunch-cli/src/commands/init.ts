import { CookError, type FindSettingsOptions, init, type Initialised, type InitOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { mark } from "../render/news.js";
import { renderSurveyEnd } from "../render/survey.js";
import { type Colors, labelled, nearby, safeLine, typed } from "../render/text.js";
import { attendSurvey } from "../terminal/attend-survey.js";
import { canAsk } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";
import { trustIfYes } from "./trust.js";

export interface InitFlags
  extends Pick<InitOptions, "force">, Pick<FindSettingsOptions, "agent" | "confine" | "budget"> {
  readonly survey?: boolean;
  readonly yes?: boolean;
}

const UNATTENDED =
  "It is all comments, so nothing changes until you edit it. Then check it with `brunch doctor`.\n" +
  "To have the commands proved, and an agent work out any that fail, run `brunch init --survey`.";

export async function initCommand(session: Session, dir: string | undefined, flags: InitFlags): Promise<Outcome> {
  const { force, agent, confine, budget, yes = false } = flags;
  const isAskedFor = flags.survey === true || agent !== undefined;
  const isAttended = yes || canAsk();
  if (isAskedFor && !isAttended) {
    const message = "There is no terminal on which to ask for approval.";
    const hint = "Pass --yes to run the project's commands, and to run and save what the surveyor proposes.";
    throw new CookError("input", [{ code: "not-approved", severity: "error", message, hint }]);
  }
  const written = await init({ dir, force, keep: isAskedFor || yes });
  if (!isAttended) {
    const text = `${renderWritten(written, session.outColors)}\n\n${UNATTENDED}`;
    return { exit: EXIT.done, json: { ok: true, ...written }, text };
  }

  session.catchSignals();
  const [stream, colors] = session.json ? [process.stderr, session.errColors] : [process.stdout, session.outColors];
  if (!written.kept) stream.write(`${renderWritten(written, colors)}\n`);
  await trustIfYes(session, dir, flags);
  const survey = await attendSurvey(session, { dir, agent, confine, budget, yes, agentIsOptional: !isAskedFor });
  const ok = survey.status !== "failed";
  return {
    exit: ok ? EXIT.done : EXIT.notDone,
    json: { ok, ...written, survey, ...(!ok && { findings: survey.findings }) },
    text: `\n${renderSurveyEnd(survey, session.outColors)}`,
  };
}

function renderWritten({ file, replaced, projects, commands, copy, warnings }: Initialised, colors: Colors): string {
  const row = (label: string, text: string): [string, string] => [safeLine(label), safeLine(text)];
  const rows = [
    ...projects.map(({ root, profile, evidence }) => row("stack", `${profile}${root && ` in ${root}`}: ${evidence}`)),
    ...commands.map(({ purpose, argv, cwd }) => row(purpose, `${argv.map(typed).join(" ")}${cwd && ` (in ${cwd})`}`)),
    ...copy.map((name) => row("ignored", `${name}: if the tests need it, uncomment it under copy`)),
  ];
  const paragraphs = [
    `${mark("done", colors)} ${replaced ? "Replaced" : "Wrote"} ${safeLine(nearby(file))}`,
    labelled(rows, colors),
    warnings.map((text) => `${mark("warning", colors)} ${safeLine(text)}`).join("\n"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}
