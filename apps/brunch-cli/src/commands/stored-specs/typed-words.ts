import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CapabilityError } from "@brunchkit/capabilities";
import { badEnvironment } from "@brunchkit/capabilities/internal/terminal";
import { askLine } from "../../terminal/ask.js";
import type { Session } from "../../terminal/session.js";

/**
 * Has the person type words, starting from `words`, and gives them to `store`. If anything fails once they have typed, their
 * words stay in a file, and they are told which. It gives undefined if they leave none.
 */
export async function withTypedWords<Stored>(
  session: Session,
  { name, words }: { readonly name: string; readonly words: string },
  store: (words: string) => Promise<Stored>,
): Promise<Stored | undefined> {
  const folder = mkdtempSync(path.join(tmpdir(), "brunch-edit-"));
  const file = path.join(folder, `${name}.md`);
  const tidy = (text: string): string => text.replaceAll("\r\n", "\n").trim();
  const read = (): string => (existsSync(file) ? tidy(readFileSync(file, "utf8")) : "");
  const discard = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    writeFileSync(file, words && `${words}\n`);
    await typeInto(file, name, session);
    const typed = read();
    const stored = typed === "" ? undefined : await store(typed);
    discard();
    return stored;
  } catch (error) {
    const message = `Your words are kept in ${file}`;
    if (read() === "" || read() === tidy(words)) discard();
    else if (error instanceof CapabilityError)
      throw new CapabilityError(error.kind, [...error.findings, { code: "words-kept", severity: "warning", message }]);
    else session.say(message);
    throw error;
  }
}

async function typeInto(file: string, name: string, { signal, say }: Session): Promise<void> {
  const editor = usersEditor();
  if (editor === undefined) {
    say("Neither $VISUAL nor $EDITOR is set, so type the whole wording here.");
    return writeFileSync(file, (await askLine(`${name}: `, signal)) ?? "");
  }
  const problem = await openEditor(editor, file);
  signal.throwIfAborted();
  if (problem === undefined) return;
  const hint = "Nothing was changed. Check $VISUAL and $EDITOR, or give the words in quotes.";
  throw badEnvironment("editor-failed", problem, hint);
}

const usersEditor = (): string | undefined =>
  process.env["VISUAL"]?.trim() || process.env["EDITOR"]?.trim() || undefined;

/**
 * Opens a file in an editor, which is a shell command as it is for git, and waits. Gives what went wrong, if anything did.
 * No signal ends the editor from here, as it may hold words that are not saved.
 */
const openEditor = (editor: string, file: string): Promise<string | undefined> =>
  new Promise((ended) => {
    // It draws on stderr, which is the terminal even where stdout is a pipe.
    spawn("/bin/sh", ["-c", `${editor} "$@"`, "sh", file], { stdio: [0, 2, 2] })
      .once("error", ({ message }) => ended(`The editor (${editor}) did not start: ${message}`))
      .once("exit", (code, signal) =>
        ended(code === 0 ? undefined : `The editor (${editor}) ended with ${signal ?? `status ${code}`}.`),
      );
  });
