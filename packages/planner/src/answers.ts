import type { Item, Spec } from "@brunchkit/intent-graph";

/** What the user said to the planner. `question` is unknown where they spoke unasked. */
export interface Answer {
  readonly question?: string | undefined;
  readonly text: string;
}

/**
 * The spec with each answer as a decision, and those decisions' codes. A plan carries its decisions to every writer.
 * These come first, since a prompt that is too long loses its last constraints.
 */
export function withAnswers(spec: Spec, answers: readonly Answer[]): { spec: Spec; codes: ReadonlySet<string> } {
  const last = spec.items.reduce((most, { code }) => Math.max(most, Number(/^Q(\d+)$/i.exec(code)?.[1] ?? 0)), 0);
  const decisions = answers.map(({ question, text }, index): Item => {
    const asked = question === undefined ? "" : `The planner asked: ${question}\n`;
    return {
      code: `Q${last + index + 1}`,
      kind: "decision",
      content: `${asked}The user's answer, which counts above the rest of the spec: ${text}`,
      source: { file: "answers", line: index + 1 },
    };
  });
  return { spec: { ...spec, items: [...decisions, ...spec.items] }, codes: new Set(decisions.map(({ code }) => code)) };
}
