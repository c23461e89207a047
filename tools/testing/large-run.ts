import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cook } from "@brunchkit/cook";
import type { RunPolicy } from "@brunchkit/run-state/internal";
import { interpret } from "@brunchkit/interpreter";
import { compilePlan } from "@brunchkit/net-compiler";
import { type StepName, STEPS } from "@brunchkit/net-compiler/internal";
import * as Effect from "effect/Effect";
import { layeredPlan } from "../bench/engine-plan.js";

const STEP_MS = 400;

/**
 * Leaves a halted run of so many slices in a repository. Its start is real, and the rest of its journal is the real net
 * with instant steps. The fifth slice from the end asks a question.
 */
export async function largeRun(
  count: number,
  { dir, env }: { dir: string; env: Record<string, string> },
): Promise<{ runId: string; journal: string }> {
  const plan = layeredPlan(count);
  const stop = new AbortController();
  const script = path.join(dir, "../large-script.json");
  writeFileSync(script, JSON.stringify({ version: 1, units: {} }));
  const options = { dir, env, plan, agent: `script:${script}`, signal: stop.signal };
  const { runId, folder, repo } = await cook({ ...options, approve: () => true, onProgress: () => stop.abort() });
  const journal = path.join(folder, "journal.jsonl");
  const lines = readFileSync(journal, "utf8").split("\n", 1);
  const { at, policy } = JSON.parse(lines[0] ?? "") as { at: number; policy: RunPolicy };
  const add = (event: object): number =>
    lines.push(JSON.stringify({ seq: lines.length + 1, at: at + lines.length * STEP_MS, ...event }));
  const asks = { outcome: "halt", result: { halt: { reason: "asked", summary: "It asked.", question: "Which?" } } };
  await Effect.runPromise(
    interpret<object, never, never>({
      net: compilePlan(plan, policy).net,
      record: (events) => Effect.sync(() => events.forEach(add)),
      handle: ({ step, unit }) =>
        Effect.succeed(
          unit === `s${count - 5}` && step === "write-code"
            ? asks
            : {
                outcome: Object.keys(STEPS[step as StepName].routes)[0] ?? "",
                result: {
                  evidence: {
                    green: {
                      passed: 5,
                      tests: [1, 2, 3, 4, 5].map(
                        (n) => `tests/${unit}.test.mjs › holds in the case that is numbered ${n} of those that it has`,
                      ),
                    },
                  },
                },
              },
        ),
    }),
  );
  add({ type: "run-ended", status: "halted", repo, branch: null, partialBranch: null });
  writeFileSync(journal, `${lines.join("\n")}\n`);
  return { runId, journal };
}
