import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Agent, type AgentOutcome, AgentSpecError, type AgentTask } from "../agent.js";
import type { AgentOptions } from "../agent-options.js";
import { excerpt, MESSAGE_LENGTH } from "../excerpt.js";
import { mayNotSpend, OUT_OF_BUDGET, outOfTime } from "../pacing/task-limits.js";
import { readRegularFile, resolveInside, writeInside } from "../work-folder.js";
import { readScript } from "./read-script.js";
import { type Action, MAX_MIB, type Script } from "./script-format.js";

/** An agent that plays fixed edits from a file. */
export const scriptAgent = (name: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> =>
  Effect.gen(function* () {
    if (name === "") {
      return yield* new AgentSpecError({
        message: "The script agent has no file.",
        hint: "Give one, as in script:edits.yaml.",
      });
    }
    const file = path.resolve(options.cwd, name);
    const script = yield* readScript(file);
    return {
      label: `scripted (${path.basename(file)})`,
      scripted: true,
      reads: [],
      warnings: [],
      check: Effect.void,
      run: (task) => play(script, path.dirname(file), task),
    };
  });

const play = (script: Script, folder: string, task: AgentTask): Effect.Effect<AgentOutcome, never, FileSystem> =>
  Effect.gen(function* () {
    if (mayNotSpend(task)) return OUT_OF_BUDGET;
    const { unit, role, attempt } = task.brief;
    yield* task.onEvent({ type: "usage", usage: { inputTokens: 0, outputTokens: 0, usd: 0 } });
    const actions = own(own(script.units, unit), role) ?? own(own(script.units, "*"), role) ?? [];
    const number = Math.max(1, Math.min(attempt, actions.length));
    const action = actions[number - 1];
    if (!action) return failed(`The script has no entry for the ${role} of "${unit}", nor one under "*".`);

    const said = action.say ?? `Played the script's action ${number} for the ${role} of "${unit}".`;
    yield* task.onEvent({ type: "transcript", text: `${said}\n` });
    yield* Effect.sleep(action.sleep_ms ?? 0);
    // A file operation cannot be cancelled, and none may still be under way when the task is over.
    yield* Effect.uninterruptible(applyEdits(action, folder, task.cwd));
    const result = action.result && { result: action.result };
    return { status: "finished", message: excerpt(said, MESSAGE_LENGTH), ...result } satisfies AgentOutcome;
  }).pipe(
    Effect.catchAll(({ message }) => Effect.succeed(failed(`The script's edit could not be made: ${message}`))),
    Effect.timeoutTo({
      duration: task.timeoutMs,
      onSuccess: (outcome): AgentOutcome => outcome,
      onTimeout: (): AgentOutcome => ({ status: "limit", message: outOfTime(task.timeoutMs) }),
    }),
  );

const applyEdits = (action: Action, folder: string, cwd: string) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (action.copy !== undefined) yield* copyOver(path.join(folder, action.copy), cwd);
    for (const [name, text] of Object.entries(action.write ?? {})) yield* writeInside(cwd, name, Buffer.from(text));
    for (const [name, text] of Object.entries(action.append ?? {})) {
      const file = yield* resolveInside(cwd, name);
      const old = (yield* fs.exists(file)) ? [yield* readRegularFile(file, name, MAX_MIB)] : [];
      yield* writeInside(cwd, name, Buffer.concat([...old, Buffer.from(text)]));
    }
    for (const name of (action.delete ?? []).map((each) => path.normalize(each))) {
      // Only the folder is resolved, so that deleting a link deletes the link.
      const parent = yield* resolveInside(cwd, path.dirname(name));
      yield* fs.remove(path.join(parent, path.basename(name)), { recursive: true, force: true });
    }
  });

const copyOver = (source: string, cwd: string) =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    for (const name of yield* fs.readDirectory(source, { recursive: true })) {
      const file = path.join(source, name);
      const { type, mode } = yield* fs.stat(file);
      if (type === "Directory") continue;
      const copy = yield* writeInside(cwd, name, yield* readRegularFile(file, file, MAX_MIB));
      if (mode & 0o100) yield* fs.chmod(copy, 0o755);
    }
  });

/** A unit may be called "constructor". */
const own = <T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

const failed = (message: string): AgentOutcome => ({ status: "failed", message: excerpt(message, MESSAGE_LENGTH) });
