import { expect, onTestFinished } from "vitest";
import {
  callTool,
  endTurn,
  lastAnswers,
  type Replies,
  startMessagesDouble,
} from "../../../tools/messages-double/index.js";
import type { AgentOptions, AgentTask } from "../src/index.js";
import { creating, newTask, run } from "./task-fixture.js";

type Options = Partial<AgentOptions> & { spec?: string };

/** The built-in agent, pointed at a double. The test fails if the double had to refuse anything. */
export async function loopAgent(replies: Replies, { spec = "anthropic", env, ...options }: Options = {}) {
  const api = await startMessagesDouble(replies);
  onTestFinished(async () => {
    await api.close();
    expect(api.refusals).toEqual([]);
  });
  return { api, agent: await run(creating(spec, { retryDelayMs: 1, ...options, env: { ...api.env, ...env } })) };
}

export async function runLoop(replies: Replies, more: Partial<AgentTask> = {}, options: Options = {}) {
  const { api, agent } = await loopAgent(replies, options);
  const task = newTask(more);
  return { api, task, outcome: await run(agent.run(task)) };
}

/** What the model is told when it makes one tool call. */
export async function answerTo(name: string, input: object, more: Partial<AgentTask> = {}) {
  const { api } = await runLoop([callTool(name, input), endTurn()], more);
  return lastAnswers(api.requests[1]!)[0]!;
}
