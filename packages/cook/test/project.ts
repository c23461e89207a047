import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import { expect } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { BASE_FILES, scriptFor, type Turns } from "../../../tools/testing/scripted-edits.js";
import { answer, type AnswerOptions } from "../../run-store/src/answer.js";
import { cook, CookError, type CookOptions, resume, type ResumeOptions, type RunSummary } from "../src/index.js";

export { epicOf, planOf, sliceOf } from "../../../tools/testing/random-plans.js";
export { BASE_FILES, codeFor, testFile, testsFor } from "../../../tools/testing/scripted-edits.js";

type Files = Parameters<typeof writeFiles>[1];

/** A user's repository, and ways to cook in it. Only the agent is scripted. */
export function project(files: Files = {}, options: { name?: string; base?: Files; parent?: string } = {}) {
  const repo = scratchRepository({ ...(options.base ?? BASE_FILES), ...files }, options);
  const env: Record<string, string> = { ...repo.env, BRUNCH_HOME: path.join(repo.outside, "state") };
  const start = (plan: Plan | undefined, more: Partial<CookOptions>) =>
    cook({ dir: repo.dir, plan, env, approve: () => true, ...more });
  return {
    ...repo,
    env,
    write: (changed: Files) => writeFiles(repo.dir, changed),
    start,
    /** Cooks with an agent that does each slice honestly, but for the turns given. */
    cook(plan: Plan, turns: Turns = {}, more: Partial<CookOptions> = {}) {
      writeFiles(repo.outside, { "script.json": scriptFor(plan.slices, turns) });
      return start(plan, { agent: `script:${path.join(repo.outside, "script.json")}`, ...more });
    },
    /** Carries the latest run on, with the agent that it had. */
    resume: (more: ResumeOptions = {}) => resume({ dir: repo.dir, env, ...more }),
    answer: (unit: string, more: Partial<AnswerOptions>) => answer({ dir: repo.dir, env, unit, ...more }),
    /** The spec of a real program as the agent. `body` sees `task`, `prompt`, `fs`, `write`, `sh` and `result`. */
    program(body: string) {
      writeFiles(repo.outside, { "agent/agent.mjs": `${PRELUDE}\n${body}\n` });
      return `command:node ${path.join(repo.outside, "agent/agent.mjs")}`;
    },
  };
}

const PRELUDE = `
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
const task = JSON.parse(fs.readFileSync(process.env.BRUNCH_TASK, "utf8"));
const prompt = fs.readFileSync(0, "utf8");
const sh = (line) => execSync(line, { stdio: "inherit" });
const result = (value) => fs.writeFileSync(process.env.BRUNCH_RESULT, JSON.stringify(value));
function write(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(name), { recursive: true });
    fs.writeFileSync(name, text);
  }
}
if (task.role === "reviewer") result({ findings: [] });`;

/** The branch of a run that must have completed. */
export function branchOf(run: RunSummary): string {
  const halts = [...run.slices, ...run.epics, run.finalCheck].filter(({ status }) => status === "halted");
  expect(halts.map(({ id, happened }) => `${id}: ${happened}`)).toEqual([]);
  expect(run).toMatchObject({ status: "completed", branch: `cook/${run.runId}`, partialBranch: null });
  return run.branch!;
}

/** Each slice and epic as "status" or "status: reason". */
export const outcomes = (run: RunSummary) =>
  Object.fromEntries(
    [...run.slices, ...run.epics].map(({ id, status, reason }) => [id, reason ? `${status}: ${reason}` : status]),
  );

export const journalOf = (run: RunSummary) =>
  readFileSync(path.join(run.folder, "journal.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A unit's steps in order, as "step outcome". */
export const stepsOf = (run: RunSummary, unit: string): string[] =>
  journalOf(run)
    .filter((event) => event.type === "step-ended" && event.unit === unit)
    .map(({ step, outcome }) => `${step} ${outcome}`);

/** The prompt and transcript of one task, such as "code-writer-2". */
export const logOf = (run: RunSummary, unit: string, task: string) =>
  readFileSync(path.join(run.folder, "logs", unit, `${task}.log`), "utf8");

export function tasksOf(run: RunSummary, unit: string): string[] {
  const folder = path.join(run.folder, "logs", unit);
  return existsSync(folder) ? readdirSync(folder).map((name) => name.replace(/\.log$/, "")) : [];
}

export const reportOf = (run: RunSummary) => readFileSync(path.join(run.folder, "report.md"), "utf8");

/** Runs a shell line in a fresh clone of the run's branch, with no help from Brunch. Throws if it fails. */
export function inClone(run: RunSummary, line: string, env: Record<string, string>): string {
  const cwd = scratchFolder();
  execFileSync("git", ["clone", "--quiet", "--branch", run.branch!, run.repo, cwd], { env });
  return execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** The error of a run that must be refused. */
export async function refusal(run: Promise<object>): Promise<CookError> {
  const error = await run.then(
    (value) => value,
    (reason: unknown) => reason,
  );
  expect(error).toBeInstanceOf(CookError);
  return error as CookError;
}
