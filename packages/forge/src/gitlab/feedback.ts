import { type Fields, fieldsOf, itemsOf } from "@brunchkit/documents/internal";
import * as Effect from "effect/Effect";
import { textOf } from "../client.js";
import type { ForgeError } from "../forge-error.js";
import type { FailingCheck, Feedback } from "../forge.js";
import type { Api } from "./api.js";
import { isSaid, readAuthors } from "./notes.js";

/** What is open on a merge request. A review on GitLab has no body of its own: all that it says is in threads. */
export function gitlabFeedback(api: Api, project: string, number: number): Effect.Effect<Feedback, ForgeError> {
  return Effect.gen(function* () {
    const doing = `read the threads and the pipeline of merge request ${number}`;
    const request = yield* api.get(doing, `${project}/merge_requests/${number}`);
    const { items, isPartial } = yield* api.list(doing, `${project}/merge_requests/${number}/discussions`);
    const open = items
      .map(({ notes }) => itemsOf(notes).map(fieldsOf).filter(isSaid))
      .filter((notes) => notes.some(({ resolvable, resolved }) => resolvable && !resolved));
    const commentOf = yield* readAuthors(api, project, open.flat());
    const threads = open.map((notes) => {
      const position = fieldsOf(notes[0]?.["position"]);
      return {
        file: textOf(position["new_path"]) || undefined,
        line: Number(position["new_line"] ?? position["old_line"]) || undefined,
        isOutdated: position["head_sha"] !== undefined && position["head_sha"] !== request["sha"],
        comments: notes.map(commentOf),
      };
    });
    return { threads, reviews: [], checks: yield* failedJobs(api, fieldsOf(request["head_pipeline"])), isPartial };
  });
}

/** A fork's pipeline is in the fork. */
function failedJobs(api: Api, pipeline: Fields): Effect.Effect<FailingCheck[], ForgeError> {
  return Effect.gen(function* () {
    if (pipeline["id"] === undefined) return [];
    const project = `projects/${Number(pipeline["project_id"])}`;
    const path = `${project}/pipelines/${Number(pipeline["id"])}/jobs?scope%5B%5D=failed`;
    const { items } = yield* api.list("list the jobs that failed", path);
    const jobs = items
      .filter((job) => !job["allow_failure"])
      .map((job) => ({
        name: `${textOf(job["stage"])} / ${textOf(job["name"])}`,
        url: textOf(job["web_url"]),
        summary: textOf(job["failure_reason"]),
        log: Effect.map(api.text("fetch its log", `${project}/jobs/${Number(job["id"])}/trace`), withoutSections),
      }));
    if (jobs.length > 0 || pipeline["status"] !== "failed") return jobs;
    // Its own file is invalid, or what failed is a pipeline that it started.
    return [
      { name: "pipeline", url: textOf(pipeline["web_url"]), summary: textOf(pipeline["yaml_errors"]), log: undefined },
    ];
  });
}

const withoutSections = (log: string): string => log.replace(/section_(?:start|end):\d+:\S*\r/g, "");
