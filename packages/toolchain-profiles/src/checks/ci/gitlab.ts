import type { Listing } from "../../listing.js";
import { isObject, type JsonObject, listOf, objectOf, textOf, textsOf } from "../../parsed-data.js";
import { join } from "../../repo-path.js";
import { isNamedOutward, isNamedPackaging } from "../command-kind.js";
import { type CiStep, parseCi, plainVariables, unknownSteps } from "./ci-step.js";

const MAIN = ".gitlab-ci.yml";

/** Whether a file is GitLab's pipeline, or lies where the files that it includes usually do. */
export const isGitlabFile = (path: string): boolean =>
  /(^|\/|\.)\.?gitlab-ci\.ya?ml$|^(\.gitlab|\.?ci)\/.*\.ya?ml$/.test(path);

/** The jobs that GitLab runs for a merge request, and that can fail it. */
export function gitlabSteps({ texts }: Listing): CiStep[] {
  if (!texts.has(MAIN)) return [];
  const main = parseCi(texts.get(MAIN) ?? "");
  if (!main) return [unknownSteps(MAIN, "its jobs", "the file does not parse")];
  const included = [main.include ?? []].flat().map((entry) => {
    const name = isObject(entry)
      ? textOf(entry.local ?? entry.template ?? entry.project ?? entry.remote)
      : textOf(entry);
    const text = texts.get(join(name));
    return { name: name || "an included file", settings: text === undefined ? undefined : parseCi(text) };
  });
  const pipeline: JsonObject = Object.assign({}, ...included.map(({ settings }) => settings), main) as JsonObject;

  const jobs = Object.keys(pipeline)
    .filter((name) => !name.startsWith("."))
    .flatMap((name): CiStep[] => {
      const job = { ...objectOf(pipeline.default), ...extended(pipeline, name, []) };
      if (job.script === undefined || !counts(job)) return [];
      const lines = [job.before_script ?? pipeline.before_script, job.script].flatMap((each) =>
        linesOf(pipeline, each),
      );
      return [
        {
          file: MAIN,
          job: name,
          pipefail: true,
          run: lines.join("\n"),
          cwd: "",
          env: plainVariables({ ...objectOf(pipeline.variables), ...objectOf(job.variables) }),
          privileged:
            ["environment", "release", "secrets", "id_tokens"].some((key) => key in job) ||
            [name, textOf(job.stage)].some(isNamedOutward) ||
            /\$\{?\w*(TOKEN|PASSWORD|SECRET)/.test(lines.join()),
          packages: isNamedPackaging(`${name} ${textOf(job.stage)}`),
          hasServices: "services" in job || "services" in pipeline,
        },
      ];
    });
  const unread = included.filter(({ settings }) => !settings);
  return [...jobs, ...unread.map(({ name }) => unknownSteps(MAIN, name, "it is included from elsewhere"))];
}

function extended(pipeline: JsonObject, name: string, children: readonly string[]): JsonObject {
  const job = children.includes(name) ? {} : objectOf(pipeline[name]);
  const parents = textsOf(job.extends).map((parent) => extended(pipeline, parent, [name, ...children]));
  return Object.assign({}, ...parents, job) as JsonObject;
}

/** Lists may be nested, and `!reference [.job, script]` reads as a list of those two words. */
function linesOf(pipeline: JsonObject, script: unknown, depth = 0): string[] {
  if (!Array.isArray(script)) return textsOf(script);
  const [job, key] = script as unknown[];
  const referred = script.length === 2 ? objectOf(pipeline[textOf(job)])[textOf(key)] : undefined;
  const lists = referred === undefined ? (script as unknown[]) : [referred];
  return depth > 10 ? [] : lists.flatMap((each) => linesOf(pipeline, each, depth + 1));
}

const FOR_REQUESTS = /^(merge_requests|branches|pushes)$/;
/** Conditions that hold only for a tag, a schedule or one named branch. */
const ELSEWHERE =
  /^[\s(]*\$CI_COMMIT_TAG(?!\s*==\s*null)|\$CI_COMMIT_(BRANCH|REF_NAME)\s*=[=~]|SOURCE\s*==\s*.(?!merge_req|push)/;

/** Whether a job runs unasked for a merge request, and fails it when it fails. */
function counts(job: JsonObject): boolean {
  const refs = (value: unknown): string[] => textsOf(isObject(value) ? value.refs : value);
  const holds = (condition: unknown): boolean =>
    textOf(condition)
      .split("||")
      .some((each) => !ELSEWHERE.test(each));
  const rule = listOf(job.rules)
    .map(objectOf)
    .find((each) => holds(each.if));
  const { when = "on_success", allow_failure: mayFail } = { ...job, ...rule };
  return (
    (job.rules === undefined || rule !== undefined) &&
    (when === "on_success" || when === "always") &&
    mayFail !== true &&
    (refs(job.only).length === 0 || refs(job.only).some((name) => FOR_REQUESTS.test(name))) &&
    !refs(job.except).includes("merge_requests")
  );
}
