import type { Proposal } from "@brunchkit/cook";
import { forecastLine } from "./forecast.js";
import { ASKS_FOR, renderGrants } from "./grants.js";
import { renderOutline } from "./plan.js";
import { proofLine } from "./proof.js";
import { type Colors, labelled, plural, safeLine, typed } from "./text.js";

/** What a run is about to do: the plan, and every command that Brunch itself will run. */
export function renderProposal(
  {
    plan,
    fingerprint,
    policy,
    origin,
    agent,
    confinement,
    projects,
    commands,
    intents,
    untrusted,
    proof,
    forecast,
  }: Proposal,
  colors: Colors,
): string {
  const stack = projects.map(({ root, profile }) => (root ? `${profile} in ${root}` : profile)).join(", ");
  return [
    colors.bold(
      `Plan ${fingerprint.slice(0, 8)}: ${plural(plan.slices.length, "slice")} in ${plural(plan.epics.length, "epic")}`,
    ),
    ...renderOutline(plan, colors),
    "",
    labelled(
      [
        [
          "from",
          `${origin ? `${origin.commit.slice(0, 8)} in ${origin.repo}` : `a new project${policy.out ? `, for ${policy.out}` : ""}`} (${stack})`,
        ],
        [
          "agent",
          agent.scripted
            ? `${agent.label}\nOnly its answers and edits are scripted. Git, the tests and the merges are real.`
            : agent.label,
        ],
        [
          "limits",
          `${plural(policy.jobs, "job")}, ${policy.maxRetries} ${policy.maxRetries === 1 ? "retry" : "retries"}, review ${policy.review}, replan ${policy.replan}, ${confinement ? `confined by ${confinement}` : "unconfined"}`,
        ],
        ...(policy.workers ? [["workers", workersLine(policy.workers)] as const] : []),
        ["proof", proofLine(proof)],
        ...(forecast ? [["forecast", forecastLine(forecast)] as const] : []),
        ["budget", `$${policy.budget}, of the cost that the agent reports`],
        ...commands.map(({ purpose, argv, cwd }): [string, string] => [
          safeLine(purpose),
          `${argv.map(typed).join(" ")}${cwd ? ` (in ${cwd})` : ""}`,
        ]),
        ...intents.map(({ epic, feature }): [string, string] => [
          `probe ${epic}`,
          `${safeLine(feature)}\nAn agent will write its command, which runs ${confinement ? "confined" : "unconfined"} and is reported.`,
        ]),
      ],
      colors,
    ),
    "",
    ...(untrusted.length > 0
      ? [renderGrants(ASKS_FOR, untrusted, colors), "Approving allows that from now on.", ""]
      : []),
  ].join("\n");
}

const workersLine = ({ temporal, taskQueue, remote }: NonNullable<Proposal["policy"]["workers"]>): string =>
  `${safeLine(`task queue "${taskQueue}" at ${temporal}`)}\nThe history, the plan less its examples, the settings and transcripts are pushed to ${safeLine(remote)}.`;
