import { describeFinding } from "@brunchkit/run-state/internal";
import { patchOf } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import { reviewerTurn } from "../agents/reviewer-turn.js";
import { backgroundOf } from "../prompts/background.js";
import { type Lens, onlyReads, reviewerPrompt } from "../prompts/reviewer.js";
import { rejectionOf, sendBack } from "../work/rejection.js";
import type { Step } from "../work/step.js";
import { onlyRelocks } from "./triage.js";
import { writersWords } from "../prompts/hand-over.js";

/** Has fresh agents read the change. A light review is one pass, and has a budget of its own; a full one is three. */
export const review: Step<"review"> = (input) =>
  Effect.gen(function* () {
    const { config, unit, work } = input;
    const full = unit.evidence.triage?.depth === "full";
    const earlier = unit.failures.findLast(({ kind }) => kind === "review");
    const sections = (yield* patchOf(config.repository, work)).filter(
      ({ path }) => config.freeze.roleOf(path) !== "lockfile" || onlyRelocks(input),
    );
    const shared = {
      background: yield* backgroundOf(input),
      sections,
      amendments: work.amendments,
      suppressions: unit.evidence.suppressions ?? [],
      covers: unit.evidence.covers,
      earlier: earlier?.detail,
      writersWords: writersWords(work),
    };
    const lenses: Lens[] = full ? ["correctness", "security", "quality"] : ["correctness"];
    const reviews = yield* Effect.forEach(
      lenses,
      (lens) =>
        reviewerTurn(input, { prompt: reviewerPrompt({ ...shared, lens }), focus: lens, onlyReads: onlyReads(lens) }),
      { concurrency: "unbounded" },
    );

    // What an earlier round raised and did not block on still belongs in the report.
    const raised = [
      ...(unit.evidence.review ?? []).filter(({ severity }) => severity !== "blocker"),
      ...reviews.flat(),
    ];
    const findings = [
      ...new Map(raised.map((finding) => [`${finding.severity} ${finding.file} ${finding.title}`, finding])).values(),
    ];
    const evidence = { review: findings };
    const blockers = findings.filter(({ severity }) => severity === "blocker");
    if (blockers.length === 0) return { outcome: "passed", evidence } as const;

    const rejection = rejectionOf(
      "review",
      blockers.map((finding) => `Review: ${describeFinding(finding)}`),
      blockers.map(({ title }) => title.toLowerCase()),
    );
    const { failure } = yield* sendBack({ outcome: "failed", commit: undefined }, rejection);
    return { outcome: full ? "failed" : "failed-light", failure, evidence } as const;
  });
