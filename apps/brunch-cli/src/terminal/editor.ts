import { spawn } from "node:child_process";

export const usersEditor = (): string | undefined =>
  process.env["VISUAL"]?.trim() || process.env["EDITOR"]?.trim() || undefined;

/**
 * Opens a file in an editor, which is a shell command as it is for git, and waits. Gives what went wrong, if anything did.
 * No signal ends the editor from here, as it may hold words that are not saved.
 */
export const openEditor = (editor: string, file: string): Promise<string | undefined> =>
  new Promise((ended) => {
    // It draws on stderr, which is the terminal even where stdout is a pipe.
    spawn("/bin/sh", ["-c", `${editor} "$@"`, "sh", file], { stdio: [0, 2, 2] })
      .once("error", ({ message }) => ended(`The editor (${editor}) did not start: ${message}`))
      .once("exit", (code, signal) =>
        ended(code === 0 ? undefined : `The editor (${editor}) ended with ${signal ?? `status ${code}`}.`),
      );
  });
