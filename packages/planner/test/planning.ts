import type { Agent } from "@brunchkit/agent-host";
import type { JsonObject } from "@brunchkit/agent-host/internal";
import type { Item, Spec } from "@brunchkit/intent-graph";
import type { Task } from "@brunchkit/intent-graph/internal";
import { profiles } from "@brunchkit/toolchain-profiles";
import * as Effect from "effect/Effect";
import { runEffect } from "../../../tools/testing/run-effect.js";
import type { Consultant } from "../../agent-host/src/consult.js";
import { architectPlan } from "../src/index.js";
import type { Setting } from "../src/setting.js";

export const item = (code: string, content: string, more: Partial<Item> = {}): Item => ({
  code,
  kind: code.startsWith("R") ? "requirement" : code.startsWith("AC") ? "criterion" : "context",
  content,
  source: { file: "spec.md", line: 1 },
  ...more,
});
export const task = (id: string, requirement: string, more: Partial<Task> = {}): Task => ({
  id,
  title: id,
  depends_on: [],
  done: false,
  requirements: [requirement],
  ...more,
});
export const specOf = (items: Item[], more: Partial<Spec> = {}): Spec => ({
  format: "brunch",
  title: "Invites",
  items,
  edges: [],
  tasks: [],
  skipped: [],
  inferred: [],
  ...more,
});

export function settingOf(files: string[] = []): Setting {
  const profile = profiles.find(({ id }) => id === "node-test")!;
  const listing = {
    files: ["package.json", ...files],
    texts: new Map([["package.json", '{"scripts":{"test":"node --test"}}']]),
  };
  return { mode: "brownfield", listing, projects: [{ root: "", profile }], profile: "node-test", profiles };
}

/** A model that gives these results in turn, and the prompts that it was given. */
function modelOf(results: JsonObject[]) {
  const prompts: string[] = [];
  const agent: Agent = {
    label: "model",
    scripted: true,
    reads: [],
    warnings: [],
    check: Effect.void,
    run: ({ prompt }) =>
      Effect.sync(() => ({ status: "finished", message: "", result: results[prompts.push(prompt) - 1] })),
  };
  const consultant: Consultant = { agent, env: {}, timeoutMs: 1000, onEvent: () => Effect.void };
  return { consultant, prompts };
}

export async function planned(spec: Spec, results: JsonObject[], setting = settingOf()) {
  const { consultant, prompts } = modelOf(results);
  return { ...(await runEffect(architectPlan(spec, setting, consultant))), prompts };
}

export const sliceOf = (id: string, derived_from: string[], more = {}) => ({
  id,
  epic_id: "e",
  definition: `Build ${id}.`,
  writes: [`src/${id}.mjs`],
  derived_from,
  ...more,
});

export const answerOf = (slices: JsonObject[], more = {}) => ({ epics: [{ id: "e", summary: "E" }], slices, ...more });

/** What a prompt holds in the block of this name. */
export const blockIn = (prompt: string | undefined, name: string) =>
  new RegExp(`<data name="${name}">\\n([^]*?)\\n</data>`).exec(prompt ?? "")?.[1];
