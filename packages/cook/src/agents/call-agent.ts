import { byteLength, data, MAX_PROMPT_BYTES } from "@brunchkit/agent-host/prompt";
import type { AgentOutcome, AgentSetupError, JsonObject, ResultTool } from "@brunchkit/agent-host";
import { redact } from "@brunchkit/sandbox/secrets";
import { type AgentBench, InfraError } from "@brunchkit/verifier";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Role } from "../preflight/roles.js";
import type { StepInput } from "../steps/step.js";
import { agentEvents } from "./agent-events.js";

/** One task for the run's agent. */
export interface AgentCall {
  readonly role: Role;
  readonly attempt: number;
  readonly prompt: string;
  readonly tools: readonly ResultTool[];
  /** More fields for the task file. */
  readonly extra?: JsonObject;
  /** Tells the logs of tasks with the same role and attempt apart. */
  readonly focus?: string;
}

/** How many times a task is given to an agent that fails without doing anything, or gives no usable result. */
export const MAX_CALLS = 3;

/** Gives the agent a task in a worktree, and records its spend and its transcript as it goes. */
export function callAgent(
  { kitchen, brief }: StepInput,
  bench: AgentBench,
  call: AgentCall,
): Effect.Effect<AgentOutcome, AgentSetupError | InfraError, FileSystem> {
  return Effect.gen(function* () {
    const { crew, recorder, settings } = kitchen;
    const { role, attempt, focus } = call;
    const agent = crew.of(role);
    const { env, toolEnv, secrets, confinement, setupProblem } = bench;
    const failedSetup =
      setupProblem === undefined
        ? ""
        : `\n\nSetting this folder up failed.\n\n${data("set-up output", setupProblem)}\n`;
    const prompt = redact(`${call.prompt}${failedSetup}`, secrets);
    if (byteLength(prompt) > MAX_PROMPT_BYTES)
      return yield* new InfraError({
        message: `The ${role}'s prompt would be over ${MAX_PROMPT_BYTES >> 10} KiB. Split the work.`,
      });
    const log = `logs/${brief.id}/${role}-${attempt}${focus ? `-${focus}` : ""}.log`;
    yield* recorder.log(log, `${prompt}\n\n======== transcript ========\n\n`);
    const scratch = yield* Effect.mapError(
      (yield* FileSystem).makeTempDirectory({ directory: bench.scratch }),
      ({ message }) => new InfraError({ message }),
    );
    return yield* agent.run({
      brief: { role, unit: brief.id, attempt, targets: brief.targets, writes: brief.writes, ...call.extra },
      prompt,
      cwd: bench.path,
      scratch,
      env,
      toolEnv,
      secrets,
      confinement: confinement && { ...confinement, readOnly: [...confinement.readOnly, ...agent.reads] },
      readOnly: !role.endsWith("-writer"),
      resultTools: call.tools,
      timeoutMs: settings.timeoutsMs.agent,
      maySpend: kitchen.maySpend,
      onEvent: agentEvents(recorder, { unit: brief.id, role, log }),
    });
  });
}
