import type { Listing } from "../../listing.js";
import { isObject, type JsonObject, listOf, objectOf, textOf, textsOf } from "../../parsed-data.js";
import { baseName, join } from "../../repo-path.js";
import { isNamedOutward, isNamedPackaging } from "../command-kind.js";
import { type CiStep, parseCi, plainVariables, unknownSteps } from "./ci-step.js";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** Whether a file is a workflow, or an action of the repository's own. */
export const isGithubFile = (path: string): boolean =>
  WORKFLOW.test(path) || /^\.github\/.*\/action\.ya?ml$/.test(path);

/** The steps that GitHub Actions runs on Linux for a pull request, and that can fail it. */
export function githubSteps(listing: Listing): CiStep[] {
  return [...listing.texts]
    .filter(([file]) => WORKFLOW.test(file))
    .flatMap(([file, text]) => {
      const workflow = parseCi(text);
      if (!workflow) return [unknownSteps(file, "its steps", "the file does not parse")];
      return runsOnPullRequests(workflow.on) ? stepsOfWorkflow(listing, [file]) : [];
    });
}

/** A push to any branch is also a push to a pull request's. */
function runsOnPullRequests(on: unknown): boolean {
  const events = isObject(on) ? on : Object.fromEntries(textsOf(on).map((name) => [name, null]));
  const types = textsOf(objectOf(events.pull_request).types);
  const isUpdated = types.length === 0 || types.includes("opened") || types.includes("synchronize");
  const { branches, tags } = objectOf(events.push);
  const isAnyBranch =
    branches === undefined ? tags === undefined : textsOf(branches).some((name) => /^\*+$/.test(name));
  return ("pull_request" in events && isUpdated) || "merge_group" in events || ("push" in events && isAnyBranch);
}

/** `callers` is the workflow, and then those that led to it. */
function stepsOfWorkflow(listing: Listing, callers: readonly [string, ...string[]], privileged = false): CiStep[] {
  const [file] = callers;
  const workflow = parseCi(listing.texts.get(file) ?? "") ?? {};
  return Object.entries(objectOf(workflow.jobs)).flatMap(([id, value]) => {
    const job = objectOf(value);
    if (!counts(job) || /^"(windows|macos)/i.test(JSON.stringify(job["runs-on"] ?? ""))) return [];
    const isPrivileged =
      privileged ||
      "environment" in job ||
      "secrets" in job ||
      [id, textOf(job.name), textOf(workflow.name), baseName(file)].some(isNamedOutward) ||
      hasSecrets([workflow.env, job.env]) ||
      /write-all|"(id-token|contents|packages|pages|deployments)":"write"/.test(
        JSON.stringify(job.permissions ?? workflow.permissions ?? ""),
      );
    const uses = textOf(job.uses);
    if (uses === "") return stepsOfJob(listing, { file, workflow, id, job, privileged: isPrivileged });
    if (!uses.startsWith("./")) return [unknownSteps(file, uses, "it is a workflow of another repository")];
    return callers.includes(join(uses)) ? [] : stepsOfWorkflow(listing, [join(uses), ...callers], isPrivileged);
  });
}

interface Job {
  readonly file: string;
  readonly workflow: JsonObject;
  readonly id: string;
  readonly job: JsonObject;
  readonly privileged: boolean;
}

function stepsOfJob(listing: Listing, { file, workflow, id, job, privileged }: Job): CiStep[] {
  const defaults = { ...objectOf(objectOf(workflow.defaults).run), ...objectOf(objectOf(job.defaults).run) };
  const steps = listOf(job.steps)
    .map(objectOf)
    .filter(counts)
    .flatMap((step) =>
      [step, ...stepsOfAction(listing, textOf(step.uses))].map((each) => ({ step: each, outer: step })),
    );
  const packages =
    isNamedPackaging(`${id} ${textOf(job.name)}`) || steps.some(({ step }) => PACKAGERS.test(textOf(step.uses)));
  let signedIn = privileged;
  return steps.flatMap(({ step, outer }): CiStep[] => {
    // An action that was given a secret may have left a login behind.
    signedIn ||= hasSecrets(step.with) && /login|auth|credentials/i.test(textOf(step.uses));
    if (typeof step.run !== "string" || !counts(step)) return [];
    const variables = { ...objectOf(workflow.env), ...objectOf(job.env), ...objectOf(step.env) };
    const { shell, "working-directory": folder } = { ...defaults, ...step };
    const contexts = { matrix: firstOf(objectOf(objectOf(job.strategy).matrix)), env: plainVariables(variables) };
    const run = filled(step.run, contexts);
    const cwd = filled(textOf(folder), contexts);
    const isShell = /^((ba)?sh\b|$)/.test(textOf(shell));
    if (!isShell) return [unknownSteps(file, textOf(step.name) || run, `it is written for ${textOf(shell)}`)];
    return [
      {
        file,
        job: `${file} ${id}`,
        pipefail: shell === "bash",
        run,
        cwd: join(cwd),
        env: contexts.env,
        privileged: signedIn || [step, outer].some((each) => isNamedOutward(textOf(each.name)) || hasSecrets(each)),
        packages: packages || isNamedPackaging(textOf(step.name)),
        hasServices: "services" in job,
        obstacle: cwd.includes("${{") ? "its folder is one that only CI knows" : undefined,
      },
    ];
  });
}

/** Actions that build what is shipped. */
const PACKAGERS = /cibuildwheel|maturin-action|goreleaser|build-push-action/;

function stepsOfAction({ texts }: Listing, uses: string): JsonObject[] {
  if (!uses.startsWith("./")) return [];
  const text = texts.get(join(uses, "action.yml")) ?? texts.get(join(uses, "action.yaml")) ?? "";
  return listOf(objectOf(parseCi(text)?.runs).steps).map(objectOf);
}

const hasSecrets = (value: unknown): boolean => /secrets[.[]|github\.token/.test(JSON.stringify(value ?? ""));

/** Conditions that are false for a pull request that is checked on Linux with a stable toolchain. */
const NOT_HERE = [
  /event_name\s*(!=\s*'pull_request'|==\s*'(?!pull_request'))/,
  /(?<!!\s*)(startsWith|contains)\(\s*github\.ref|github\.ref(_name|_type)?\s*==/,
  /(?<!!\s*)\bfailure\(\)|^[\s(]*false\b|\.merged\b/,
  /==\s*'(windows|macos|nightly|beta)/i,
];

/** Whether a job or a step runs for a pull request, and fails it when it fails. */
function counts(item: JsonObject): boolean {
  if (item["continue-on-error"] === true || item.if === false) return false;
  const alternatives = textOf(item.if)
    .replace(/\$\{\{|\}\}/g, "")
    .split("||");
  return alternatives.some((condition) => !NOT_HERE.some((pattern) => pattern.test(condition)));
}

/** One of a matrix's combinations. */
const firstOf = (matrix: JsonObject): JsonObject => ({
  ...objectOf(listOf(matrix.include)[0]),
  ...Object.fromEntries(Object.entries(matrix).map(([name, values]) => [name, listOf(values)[0]])),
});

const filled = (text: string, contexts: Readonly<Record<string, JsonObject>>): string =>
  text.replace(/\$\{\{\s*(matrix|env)\.([\w-]+)\s*\}\}/g, (whole, context: string, name: string) => {
    const value = contexts[context]?.[name];
    return typeof value === "string" || typeof value === "number" ? String(value) : whole;
  });
