import type { Chat, Phase, Turn } from "@brunchkit/interview";
import { safeLine } from "../text.js";
import { renderItems, tally } from "./item-tree.js";
import { aside, blocks, lines, type Page, paragraph } from "./page.js";

export type TurnOf<Kind extends Turn["kind"]> = Extract<Turn, { kind: Kind }>;

const STEPS: readonly Phase[] = ["grounding", "design", "requirements", "criteria"];

/** The line above each turn: the phase, how far that is, and what this turn is. */
export function renderRule({ colors, width }: Page, phase: Phase, what: string): string {
  const step = STEPS.indexOf(phase) + 1;
  const name = phase.replace(/^./, (letter) => letter.toUpperCase());
  const [dots, rest] = ["●".repeat(step).padEnd(STEPS.length, "○"), `(${step} of ${STEPS.length}) · ${what}`];
  const fill = "─".repeat(Math.max(0, width - `${dots} ${name} ${rest} `.length));
  return `${colors.cyan(dots)} ${colors.bold(name)} ${colors.dim(`${rest} ${fill}`.trimEnd())}`;
}

function renderFound(page: Page, findings: TurnOf<"question">["findings"]): string {
  const group = (heading: string, provisional: boolean): string | false => {
    const found = findings.filter((each) => each.provisional === provisional);
    return (
      found.length > 0 &&
      lines(
        aside(page, heading),
        ...found.map(({ text, file, url }) =>
          paragraph(page, text, { lead: "  · ", tail: page.colors.dim(`(${safeLine(file ?? url ?? "")})`) }),
        ),
      )
    );
  };
  return lines(group("Found in the code", false), group("Found on the web (provisional)", true));
}

export function renderQuestion(page: Page, question: Omit<TurnOf<"question">, "number" | "at">): string {
  const { colors } = page;
  const { findings, text, why, options, recommended } = question;
  return blocks(
    renderFound(page, findings),
    lines(paragraph(page, text, { style: colors.bold }), aside(page, `Why it matters: ${why}`)),
    lines(
      ...options.flatMap(({ label, detail }, index) => [
        paragraph(page, label, {
          lead: `  ${colors.cyan(String(index + 1))}  `,
          tail: index + 1 === recommended ? colors.green("(recommended)") : "",
        }),
        detail && aside(page, detail, "     "),
      ]),
    ),
  );
}

export const renderSummary = (page: Page, { findings, text }: TurnOf<"summary">): string =>
  blocks(renderFound(page, findings), lines(page.colors.bold("What is settled so far"), paragraph(page, text)));

export function renderReview(page: Page, review: TurnOf<"review">, { proposals }: Chat): string {
  const diff = proposals.find(({ proposalId }) => proposalId === review.proposalId)?.diff;
  return blocks(
    renderFound(page, review.findings),
    paragraph(page, review.text),
    renderItems(page, review, diff),
    diff && aside(page, `In all: ${tally(diff)}.`),
  );
}

export const renderCandidates = (page: Page, { candidates }: TurnOf<"candidates">): string =>
  blocks(
    ...candidates.map(({ name, summary, tradeoffs, critique, diff }, index) =>
      lines(
        paragraph(page, name, {
          lead: `${page.colors.cyan(String(index + 1))}  `,
          style: page.colors.bold,
          tail: page.colors.dim(`(${tally(diff)})`),
        }),
        paragraph(page, summary, { lead: "   " }),
        paragraph(page, tradeoffs, { lead: `   ${page.colors.dim("Trade-offs")}  ` }),
        paragraph(page, critique.verdict, { lead: `   ${page.colors.dim("Critique")}    ` }),
        ...critique.issues.map((issue) => paragraph(page, issue, { lead: `${" ".repeat(15)}· ` })),
      ),
    ),
  );
