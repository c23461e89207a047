import path from "node:path";
import { findProgram, splitCommand } from "@brunchkit/sandbox";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { AgentOptions } from "../agent-options.js";
import { type Agent, AgentSetupError, AgentSpecError } from "../agent.js";
import { redact, secretsIn } from "../secrets.js";
import { runCommandTask } from "./command-task.js";

const SCRIPT = /\b(node|tsx|bun|python3?|ruby|sh|bash) [^-].*\.([cm]?[jt]s|py|rb|sh)$/;

/** Any program as an agent. */
export const commandAgent = (line: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> =>
  Effect.gen(function* () {
    const [name, ...words] = yield* Effect.mapError(
      splitCommand(line),
      ({ problem, hint }) => new AgentSpecError({ message: `The agent's command ${problem}.`, hint }),
    );
    // The command starts in a worktree, where the user's relative paths would name nothing, or a file the agent edits.
    const program = findProgram(name, options);
    const files = yield* Effect.forEach(words, (word) => existingFile(path.resolve(options.cwd, word)));
    const argv = words.map((word, index) => (path.isAbsolute(word) ? word : (files[index] ?? word)));
    const missing = Effect.fail(
      new AgentSetupError({
        code: "agent-not-found",
        message: `The agent's program "${name}" is ${name.includes("/") ? "not an executable file" : "not on PATH"}.`,
        hint: name.includes("/")
          ? `Check the path, which is relative to ${options.cwd}, and that the file is executable (chmod +x).`
          : `Install it, or give its path, as in "command:./${name}".`,
      }),
    );
    const noScript = Effect.fail(
      new AgentSetupError({
        code: "agent-not-found",
        message: `The agent's script "${words[0]}" is not a file.`,
        hint: `Check the path, which is relative to ${options.cwd}.`,
      }),
    );
    return {
      label: `command (${redact(line, secretsIn(options.env))})`,
      scripted: false,
      reads: [...new Set([program, ...files].filter((file) => file !== undefined))],
      warnings: [],
      check:
        program === undefined
          ? missing
          : files[0] === undefined && SCRIPT.test(`${name} ${words[0]}`)
            ? noScript
            : Effect.void,
      run: (task) =>
        program === undefined ? missing : runCommandTask([program, ...argv], task, secretsIn(options.env, task.env)),
    };
  });

const existingFile = (file: string): Effect.Effect<string | undefined, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(file)).pipe(
    Effect.match({ onSuccess: ({ type }) => (type === "File" ? file : undefined), onFailure: () => undefined }),
  );
