import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { badInput } from "@brunchkit/capabilities/internal/terminal";
import { saveFile } from "@brunchkit/capabilities/plan-file";
import { EXIT, type Outcome } from "../../outcome.js";
import { mark } from "../../render/messages.js";
import { renderNext } from "../../render/stored-specs/layout.js";
import { displayPath, safe, safeLine, shellWord } from "../../render/text.js";
import type { Session } from "../../terminal/session.js";
import { withWorkspace } from "./with-workspace.js";

type Format = "markdown" | "yaml";

interface ExportFlags {
  readonly format?: Format;
  readonly out?: string;
  readonly force?: boolean;
}

const FORMATS: Readonly<Record<string, Format>> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".yaml": "yaml",
  ".yml": "yaml",
};

const EXAMPLES_WARNING =
  "It holds the spec's examples. To keep them from agents, leave it untracked in the repository, or else list it under confine.hide in brunch.yaml.";

export function exportSpec(session: Session, specId: string, flags: ExportFlags): Promise<Outcome> {
  const { out, force = false } = flags;
  const format = formatOf(flags);
  return withWorkspace(session, {}, async ({ call }) => {
    const { text } = await call("spec.export", { specId, format });
    if (out === undefined) {
      if (session.json) return { exit: EXIT.done, json: { ok: true, specId, format, text } };
      // A pipe gets the file as it is.
      return { exit: EXIT.done, chunks: [process.stdout.isTTY ? safe(text) : text] };
    }
    const file = path.resolve(out);
    refuseWhatIsThere(file, force);
    saveFile(file, text, { replace: force });
    const name = safeLine(displayPath(file));
    const colors = session.outColors;
    const next: [string, string] =
      format === "yaml"
        ? ["Store it elsewhere", `brunch spec import ${shellWord(name)}`]
        : ["For a file that imports back whole", `brunch spec export ${specId} --out ${specId}.yaml`];
    const { items } = await call("spec.read", { specId });
    const warning = items.some(({ kind }) => kind === "example")
      ? `\n${mark("warning", colors)} ${EXAMPLES_WARNING}`
      : "";
    return {
      exit: EXIT.done,
      json: { ok: true, specId, format, file },
      text: `${mark("done", colors)} Wrote ${name} (${format}).${warning}\n\n${renderNext([next], colors)}`,
    };
  });
}

function formatOf({ format, out }: ExportFlags): Format {
  if (out === undefined) return format ?? "markdown";
  const named = FORMATS[path.extname(out).toLowerCase()];
  if (format && named && format !== named)
    throw badInput(
      "bad-usage",
      `--format is ${format}, but the name ${out} means ${named}.`,
      "Drop --format, or rename the file.",
    );
  const chosen = format ?? named;
  if (chosen) return chosen;
  throw badInput(
    "bad-usage",
    `The name ${out} does not say which format is wanted.`,
    "End it in .md or .yaml, or pass --format.",
  );
}

function refuseWhatIsThere(file: string, force: boolean): void {
  if (!existsSync(file)) return;
  if (!statSync(file).isFile())
    throw badInput("bad-usage", `${displayPath(file)} is not a file.`, "Give --out a file's name.");
  if (!force) throw badInput("file-exists", `${displayPath(file)} is already there.`, "Pass --force to replace it.");
}
