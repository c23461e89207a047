import path from "node:path";
import type { Confinement } from "@brunchkit/sandbox";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { AgentSetupError, type AgentTask } from "../agent.js";
import type { KnownAgent } from "./known-agents.js";

/** The task's confinement, widened so that a known agent can write its own settings, login and sessions. */
export const withOwnState = (
  { confinement, env }: AgentTask,
  known: KnownAgent | undefined,
): Effect.Effect<Confinement | undefined, AgentSetupError, FileSystem> =>
  Effect.gen(function* () {
    if (!confinement || !known) return confinement;
    const fs = yield* FileSystem;
    const { folders, files = [] } = known.state(
      (variable, underHome) => env[variable] || path.join(env["HOME"] ?? "", underHome),
    );
    // A relative path would be inside the task's folder, which is writable already.
    const absolute = (paths: readonly string[]): string[] => paths.filter((each) => path.isAbsolute(each));
    // Only what exists can be made writable, and on its first run the agent could not create these.
    for (const folder of absolute(folders)) {
      yield* Effect.mapError(
        fs.makeDirectory(folder, { recursive: true, mode: 0o700 }),
        ({ message }) =>
          new AgentSetupError({
            code: "agent-state-unwritable",
            message: `Cannot create a folder that ${known.name} keeps its state in: ${message}`,
            hint: `Check that ${folder} is a folder, or that you can create it.`,
          }),
      );
    }
    return { ...confinement, writable: [...confinement.writable, ...absolute([...folders, ...files])] };
  });
