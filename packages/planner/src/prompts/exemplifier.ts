import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Plan } from "@brunchkit/plan-contract";
import type { HeldOut } from "../examples/held-out-examples.js";
import type { Setting } from "../setting.js";
import { thePlan } from "./reviser.js";

export const exemplifierPrompt = (plan: Plan, setting: Setting, examples: readonly HeldOut[]): string =>
  paragraphs(
    "You turn a spec's examples into commands. They are held out from the agents who build the plan, and run on the result.",
    thePlan(plan, setting),
    "# The examples",
    data("examples", bullets(examples.map(entry)), Infinity),
    "# Rules",
    bullets([
      "`run` is a program and its arguments, with no shell, run at the repository's root once the epic `epic_id` has landed and been built.",
      "Use only entry points and names that the plan's slices promise. If an example cannot be run through those, leave it out: it is then listed as unverified.",
      "`includes` is text that the output must hold, and `exit` is the exit code, 0 by default. Take both from the example, and invent nothing.",
      "A positive example shows what must happen. A negative one shows what must be refused or must not happen, so its command must pass when the program refuses or holds back, and fail when it does the thing. `includes` cannot say that text is absent: for that, run a short script that checks and exits with 1 if it is there.",
      "A command for a negative example must not pass just because the feature is missing or crashes, so check the refusal itself and not only that the program failed.",
      "Brunch sets `criterion` for an example that is listed as verifying one. For any other, give the id of the plan's criterion that it shows, if there is one.",
    ]),
  );

function entry({ item: { code, content, polarity }, verifies }: HeldOut): string {
  const about = [polarity, verifies.length > 0 && `verifies ${verifies.join(", ")}`].filter(Boolean).join("; ");
  return `${code}${about && ` (${about})`}: ${content.replaceAll("\n", "\n  ")}`;
}
