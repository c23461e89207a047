import { init, type InitOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { mark } from "../render/news.js";
import { labelled, nearby, safeLine, typed } from "../render/text.js";
import type { Session } from "../terminal/session.js";

export async function initCommand({ outColors }: Session, options: InitOptions): Promise<Outcome> {
  const written = await init(options);
  const { file, replaced, projects, commands, copy, warnings } = written;
  const row = (label: string, text: string): [string, string] => [safeLine(label), safeLine(text)];
  const rows = [
    ...projects.map(({ root, profile, evidence }) => row("stack", `${profile}${root && ` in ${root}`}: ${evidence}`)),
    ...commands.map(({ purpose, argv, cwd }) => row(purpose, `${argv.map(typed).join(" ")}${cwd && ` (in ${cwd})`}`)),
    ...copy.map((name) => row("ignored", `${name}: if the tests need it, uncomment it under copy`)),
  ];
  const paragraphs = [
    `${mark("done", outColors)} ${replaced ? "Replaced" : "Wrote"} ${safeLine(nearby(file))}`,
    labelled(rows, outColors),
    warnings.map((text) => `${mark("warning", outColors)} ${safeLine(text)}`).join("\n"),
    "It is all comments, so nothing changes until you edit it. Then check it with `brunch doctor`.",
  ];
  return { exit: EXIT.done, json: { ok: true, ...written }, text: paragraphs.filter(Boolean).join("\n\n") };
}
