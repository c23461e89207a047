import type { Proposal } from "@brunchkit/cook";
import truncate from "cli-truncate";
import { type Colors, labelled, plural, safeLine, typed } from "./text.js";

const MAX_SLICES = 60;

/** What a run is about to do: the plan, and every command that Brunch itself will run. */
export function renderProposal(
  { plan, fingerprint, policy, origin, agent, confinement, projects, commands, intents }: Proposal,
  colors: Colors,
): string {
  const shown = plan.slices.slice(0, MAX_SLICES);
  const width = shown.reduce((most, { id }) => Math.max(most, id.length), 0);
  const outline = plan.epics.flatMap((epic) => {
    const slices = shown.filter(({ epic_id }) => epic_id === epic.id);
    const after = (ids: readonly string[]): string =>
      ids.length > 0 ? colors.dim(` after ${truncate(ids.join(", "), 40)}`) : "";
    const lines = slices.map(
      ({ id, definition, depends_on }) =>
        `    ${id.padEnd(width)}  ${truncate(safeLine(definition), 64)}${after(depends_on)}`,
    );
    return slices.length > 0
      ? [`  ${colors.bold(epic.id)}: ${truncate(safeLine(epic.summary), 80)}${after(epic.depends_on)}`, ...lines]
      : [];
  });
  const stack = projects.map(({ root, profile }) => (root ? `${profile} in ${root}` : profile)).join(", ");
  return [
    colors.bold(
      `Plan ${fingerprint.slice(0, 8)}: ${plural(plan.slices.length, "slice")} in ${plural(plan.epics.length, "epic")}`,
    ),
    ...outline,
    ...(plan.slices.length > shown.length ? [`  and ${plan.slices.length - shown.length} more slices`] : []),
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
            ? `${agent.label}\nOnly its edits are scripted. Git, the tests and the merges are real.`
            : agent.label,
        ],
        [
          "limits",
          `${plural(policy.jobs, "job")}, ${policy.maxRetries} retries, review ${policy.review}, ${confinement ? `confined by ${confinement}` : "unconfined"}`,
        ],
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
  ].join("\n");
}
