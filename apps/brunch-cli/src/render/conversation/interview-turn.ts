import type { Chat, Phase, Turn } from "@brunchkit/interview/internal";
import { lines, paragraphs, safeLine } from "../text.js";
import { renderItems, tally } from "./item-tree.js";
import { aside, type Layout, paragraph } from "./layout.js";

export type TurnOf<Kind extends Turn["kind"]> = Extract<Turn, { kind: Kind }>;

const STEPS: readonly Phase[] = ["grounding", "design", "requirements", "criteria"];

/** The line above each turn: the phase, how far that is, and what this turn is. */
export function renderRule({ colors, width }: Layout, phase: Phase, what: string): string {
  const step = STEPS.indexOf(phase) + 1;
  const name = phase.replace(/^./, (letter) => letter.toUpperCase());
  const dots = "●".repeat(step).padEnd(STEPS.length, "○");
  const rest = `(${step} of ${STEPS.length}) · ${what}`;
  const fill = "─".repeat(Math.max(0, width - `${dots} ${name} ${rest} `.length));
  return `${colors.cyan(dots)} ${colors.bold(name)} ${colors.dim(`${rest} ${fill}`.trimEnd())}`;
}

function renderFound(layout: Layout, findings: TurnOf<"question">["findings"]): string {
  const group = (heading: string, provisional: boolean): string | false => {
    const found = findings.filter((each) => each.provisional === provisional);
    return (
      found.length > 0 &&
      lines(
        aside(layout, heading),
        ...found.map(({ text, file, url }) =>
          paragraph(layout, text, { lead: "  · ", tail: layout.colors.dim(`(${safeLine(file ?? url ?? "")})`) }),
        ),
      )
    );
  };
  return lines(group("Found in the code", false), group("Found on the web (provisional)", true));
}

export function renderQuestion(layout: Layout, question: Omit<TurnOf<"question">, "number" | "at">): string {
  const { colors } = layout;
  const { findings, text, why, options, recommended } = question;
  return paragraphs(
    renderFound(layout, findings),
    lines(paragraph(layout, text, { style: colors.bold }), aside(layout, `Why it matters: ${why}`)),
    lines(
      ...options.flatMap(({ label, detail }, index) => [
        paragraph(layout, label, {
          lead: `  ${colors.cyan(String(index + 1))}  `,
          tail: index + 1 === recommended ? colors.green("(recommended)") : "",
        }),
        detail && aside(layout, detail, "     "),
      ]),
    ),
  );
}

export const renderSummary = (layout: Layout, { findings, text }: TurnOf<"summary">): string =>
  paragraphs(
    renderFound(layout, findings),
    lines(layout.colors.bold("What is settled so far"), paragraph(layout, text)),
  );

export function renderReview(layout: Layout, review: TurnOf<"review">, { proposals }: Chat): string {
  const diff = proposals.find(({ proposalId }) => proposalId === review.proposalId)?.diff;
  return paragraphs(
    renderFound(layout, review.findings),
    paragraph(layout, review.text),
    renderItems(layout, review, diff),
    diff && aside(layout, `In all: ${tally(diff)}.`),
  );
}

export const renderCandidates = (layout: Layout, { candidates }: TurnOf<"candidates">): string =>
  paragraphs(
    ...candidates.map(({ name, summary, tradeoffs, critique, diff }, index) =>
      lines(
        paragraph(layout, name, {
          lead: `${layout.colors.cyan(String(index + 1))}  `,
          style: layout.colors.bold,
          tail: layout.colors.dim(`(${tally(diff)})`),
        }),
        paragraph(layout, summary, { lead: "   " }),
        paragraph(layout, tradeoffs, { lead: `   ${layout.colors.dim("Trade-offs")}  ` }),
        paragraph(layout, critique.verdict, { lead: `   ${layout.colors.dim("Critique")}    ` }),
        ...critique.issues.map((issue) => paragraph(layout, issue, { lead: `${" ".repeat(15)}· ` })),
      ),
    ),
  );
