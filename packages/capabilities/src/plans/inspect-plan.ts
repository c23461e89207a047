import type { FileFinding } from "@brunchkit/project/internal";
import { journalsStamp } from "@brunchkit/cook/internal";
import { pastJournals, type PlanFile, readPlanFile } from "@brunchkit/cook/plan-file";
import { type Proof, provePlan } from "@brunchkit/net-compiler/internal";
import { type Forecast, forecast, learnModel } from "@brunchkit/net-compiler/forecast";
import { fingerprintPlan, fixPlanText, type Plan, scorePlan } from "@brunchkit/plan-contract";
import type { PlanScore, Repair } from "@brunchkit/plan-contract/internal";
import type { Environment } from "@brunchkit/state-folder/internal";
import { diffOf, digestOf, readSmallFile } from "./plan-bytes.js";
import { type SliceGraph, sliceGraph } from "./slice-graph.js";

/** What `check --fix` would do. Its `fingerprint` is of the file's bytes, as an invalid plan has none. */
type Fix = { readonly repairs: readonly Repair[]; readonly diff: string; readonly fingerprint: string };

// This and `Fix` are aliases, as the declarations of the capabilities that return them could not name an interface.
type Checked = { readonly findings: readonly FileFinding[]; readonly fix?: Fix | undefined };

/** All that is known of a plan from its file and from past runs. */
export type Inspection =
  | (Checked & { readonly ok: false })
  | (Checked & {
      readonly ok: true;
      readonly file: string;
      readonly plan: Plan;
      readonly fingerprint: string;
      readonly score: PlanScore;
      readonly proof: Proof;
      /** What the proof and the forecast are for. */
      readonly jobs: number;
      readonly forecast: Forecast;
      readonly graph: SliceGraph;
    });

const lastRead = rememberLast<{ read: PlanFile; fix: Fix | undefined }>();
const lastAnalysis = rememberLast<Omit<Extract<Inspection, { ok: true }>, keyof Checked | "ok" | "file" | "plan">>();

/** A page asks at every change in the workspace, so the work is done again only for other bytes, jobs or ended runs. */
export function inspectPlan(
  file: string,
  { root, env, jobs = 4 }: { root: string; env?: Environment | undefined; jobs?: number | undefined },
): Inspection {
  const content = readSmallFile(file);
  const { read, fix } = content
    ? lastRead([file, digestOf(content)], () => ({ read: readPlanFile(file, content), fix: fixOf(file, content) }))
    : { read: readPlanFile(file), fix: undefined };
  if (!read.ok) return { ...read, fix };
  const { plan, findings } = read;
  const key = [content ? digestOf(content) : fingerprintPlan(plan), jobs, root, journalsStamp(root, env)];
  const analysis = lastAnalysis(key, () => {
    const expected = forecast(plan, { jobs, model: learnModel(pastJournals(root, undefined, env)) });
    return {
      fingerprint: fingerprintPlan(plan),
      score: scorePlan(plan),
      proof: provePlan(plan, { jobs }),
      jobs,
      forecast: expected,
      graph: sliceGraph(plan, expected.criticalPath),
    };
  });
  return { ok: true, file, findings, fix, plan, ...analysis };
}

function fixOf(file: string, content: Uint8Array): Fix | undefined {
  const { text, repairs } = fixPlanText(content);
  return text === undefined
    ? undefined
    : { repairs, diff: diffOf(file, content, text), fingerprint: digestOf(content) };
}

/** Keeps one result, and makes it again only when it is asked for by another key. */
export function rememberLast<Value>(): (key: readonly unknown[], make: () => Value) => Value {
  let last: { readonly key: string; readonly value: Value } | undefined;
  return (parts, make) => {
    const key = JSON.stringify(parts);
    if (last?.key !== key) last = { key, value: make() };
    return last.value;
  };
}
