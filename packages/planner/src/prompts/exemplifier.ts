import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Item } from "@brunchkit/intent-graph";
import type { Plan } from "@brunchkit/plan-contract";
import type { Setting } from "../setting.js";
import { thePlan } from "./reviser.js";

export const exemplifierPrompt = (plan: Plan, setting: Setting, examples: readonly Item[]): string =>
  paragraphs(
    "You turn a spec's examples into commands. They are held out from the agents who build the plan, and run on the result. Your own folder is empty.",
    thePlan(plan, setting),
    "# The examples",
    data("examples", bullets(examples.map(({ code, content }) => `${code}: ${content}`)), Infinity),
    "# Rules",
    bullets([
      "`run` is a program and its arguments, with no shell, run at the repository's root once the epic `epic_id` has landed and been built.",
      "Use only entry points and names that the plan's slices promise. If an example cannot be run through those, leave it out: it is then listed as unverified.",
      "`includes` is text that the output must hold, and `exit` is the exit code, 0 by default. Take both from the example, and invent nothing.",
    ]),
  );
