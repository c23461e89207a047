import { redact } from "@brunchkit/sandbox/internal/secrets";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Agent, type AgentOutcome, type AgentSetupError, AgentSpecError, type AgentTask } from "../agent.js";
import { type AgentOptions, loopLimits } from "../agent-options.js";
import { excerpt, MESSAGE_LENGTH } from "../excerpt.js";
import { startDeadline } from "../pacing/deadline.js";
import { providerLimit } from "../pacing/provider-limit.js";
import { outOfTime } from "../pacing/task-limits.js";
import { secretsIn, withTaskSecrets } from "../secrets/secrets.js";
import { openToolbox } from "../tools/toolbox.js";
import { connect } from "./client.js";
import { type ModelSettings, openModel, type Recorder } from "./model.js";
import { priceOf, PRICES_AS_OF } from "./prices.js";
import { type Ending, runLoop } from "./tool-loop.js";

const DEFAULT_MODEL = "claude-sonnet-5-6";

/** Brunch's own tool loop on the Messages API. */
export function anthropicAgent(model: string | undefined, options: AgentOptions): Effect.Effect<Agent, AgentSpecError> {
  const id = model ?? DEFAULT_MODEL;
  if (!/^[!-~]+$/.test(id)) {
    const hint = `Use anthropic alone, or name a model, as in anthropic:${DEFAULT_MODEL}.`;
    return Effect.fail(new AgentSpecError({ message: `${JSON.stringify(id)} is not a model id.`, hint }));
  }
  const limits = loopLimits(options);
  const price = priceOf(id, options.prices);
  const connection = connect(options, limits.idleTimeoutMs);
  const unpriced =
    `${id} is not in the price table of ${PRICES_AS_OF}, so its cost is unknown and no budget can limit it. ` +
    "Give its price under prices: in brunch.yaml.";
  return Effect.succeed({
    label: `anthropic (${id})`,
    scripted: false,
    researches: true,
    reads: [],
    warnings: price ? [] : [unpriced],
    check: Effect.asVoid(connection),
    run: (task) =>
      Effect.flatMap(connection, (client) => {
        const keys = secretsIn(options.env, task.env);
        return runTask({ client, id, price, limits, secrets: withTaskSecrets(keys, task) }, task, keys);
      }),
  });
}

const runTask = (
  settings: ModelSettings,
  task: AgentTask,
  keys: readonly string[],
): Effect.Effect<AgentOutcome, AgentSetupError, FileSystem> =>
  Effect.gen(function* () {
    const { client, secrets, limits } = settings;
    const recorder: Recorder = {
      spent: (usage) => task.onEvent({ type: "usage", usage }),
      note: (text) => task.onEvent({ type: "transcript", text: `${redact(text, secrets).trimEnd()}\n` }),
    };
    const toolbox = openToolbox(task, keys);
    const limit = providerLimit(
      "api",
      new URL(client.baseURL).href.replace(/\/$/, ""),
      client.apiKey ?? client.authToken,
    );
    const { reached, offTheClock } = yield* startDeadline(task.timeoutMs);
    const research = task.research === true;
    const drafting = task.onDraft && { tools: task.resultTools.map(({ name }) => name), onDraft: task.onDraft };
    const model = openModel(settings, { tools: toolbox.tools, research, drafting }, recorder, {
      task,
      limit,
      waits: limits,
      offTheClock,
    });
    const loop = runLoop({ prompt: task.prompt, research, model, toolbox, recorder, limits });
    const timedOut = Effect.map(reached, (): Ending => {
      // Time that ran out while waiting for the provider is not the agent's failure.
      const outage = model.outage();
      return outage === undefined
        ? { status: "limit", message: outOfTime(task.timeoutMs) }
        : { status: "unavailable", message: `The API was still failing at the time limit: ${outage}` };
    });
    const ending = yield* Effect.raceFirst(loop, Effect.interruptible(timedOut));
    if (ending.status !== "finished") yield* recorder.note(`[${ending.message}]`);
    const result = toolbox.result();
    const message = excerpt(redact(ending.message, secrets), MESSAGE_LENGTH);
    return { status: ending.status, message, ...(result && { result }) };
  });
