import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Plan } from "@brunchkit/plan-contract";
import type { Setting } from "../setting.js";
import { EDIT_RULES, thePlan } from "./reviser.js";

export const replannerPrompt = (plan: Plan, setting: Setting, evidence: string): string =>
  paragraphs(
    "Agents have been building a plan test-first, and some of it has halted. You decide whether the plan is at fault.",
    thePlan(plan, setting),
    "# What happened",
    data("evidence", evidence, 60_000),
    "# Rules",
    bullets([
      "The plan is at fault if a slice needs code that no slice before it makes, is too large to finish, or if no slice wires the feature in.",
      "If it is not, or if only the user can say, propose no edits.",
      "Do not make the work easier to pass: keep every target, and every test that must fail first. What has landed stays as it is.",
      "Add no frozen file to any slice's `writes`. Only the user may do that now.",
      "When you split a slice, give each of its targets to one of the parts or to its epic, with `add_target`.",
      ...EDIT_RULES,
    ]),
  );
