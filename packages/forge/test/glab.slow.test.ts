import { chmodSync } from "node:fs";
import path from "node:path";
import { findGit, findRepository } from "@brunchkit/git-workspace";
import { expect, test } from "vitest";
import { forgeStandIn, TOKEN } from "../../../tools/testing/forge-stand-in.js";
import { runEffect } from "../../../tools/testing/run-effect.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { findDestination, readFeedback, readIssue, submit } from "../src/internal.js";

const HOST = "gitlab.localhost";
const PROJECT = "projects/group%2Fteam%2Fapp";
const note = (id: number, body: string, more = {}) => ({ author: { id, username: `user${id}` }, body, ...more });
const OPEN = { resolvable: true, resolved: false, position: { new_path: "a.ts", new_line: 3 } };

test.skipIf(!hasTool("glab"))(
  "the real glab reads an issue, and opens, updates and reads a fork's merge request",
  async () => {
    const repo = scratchRepository({ a: "" });
    for (const [name, project] of Object.entries({ origin: "me/app", upstream: "group/team/app" })) {
      const folder = path.join(repo.outside, `${name}.git`);
      repo.git("clone", "--quiet", "--bare", ".", folder);
      repo.git("remote", "add", name, `http://${HOST}/${project}.git`);
      repo.git("config", `url.${folder}.insteadOf`, `http://${HOST}/${project}.git`);
    }
    const requests: Record<string, unknown>[] = [
      { iid: 1, source_project_id: 99, description: "A stranger's, from a branch of that name" },
    ];
    const answers: Record<string, unknown> = {
      user: { id: 1 },
      [PROJECT]: { id: 10 },
      "projects/me%2Fapp": { id: 11 },
      [`${PROJECT}/members/all`]: [{ id: 2, access_level: 30 }],
      [`${PROJECT}/issues/7`]: { title: "Late dates", description: "A day late", author: { id: 5, username: "user5" } },
      [`${PROJECT}/issues/7/notes`]: [
        note(2, "Only in 1969"),
        note(2, "UNHEARD", { internal: true }),
        note(3, "UNHEARD"),
      ],
      [`${PROJECT}/merge_requests`]: requests,
      [`${PROJECT}/merge_requests/2`]: { head_pipeline: { id: 4, project_id: 11, status: "failed" } },
      [`${PROJECT}/merge_requests/2/discussions`]: [
        { notes: [note(2, "Rename it", OPEN)] },
        { notes: [note(2, "UNHEARD", { ...OPEN, resolved: true })] },
      ],
      "projects/11/pipelines/4/jobs": [
        { id: 8, stage: "test", name: "unit" },
        { id: 9, name: "UNHEARD", allow_failure: true },
      ],
      "projects/11/jobs/8/trace": "section_start:1:step\r\u001b[31m1 test failed\u001b[0m\n",
    };
    const proxy = await forgeStandIn(({ method, url, body }) => {
      const asked = `${method} ${url.pathname.replace("/api/v4/", "")}`;
      if (asked === "POST projects/me%2Fapp/merge_requests")
        return (requests[1] = { ...body, iid: 2, source_project_id: 11, web_url: `http://${HOST}/-/merge_requests/2` });
      if (asked === `PUT ${PROJECT}/merge_requests/2`) return Object.assign(requests[1]!, body);
      return answers[asked.replace(/^GET /, "")];
    });
    const config = `check_update: false\ntelemetry: false\nhosts:\n  ${HOST}:\n    api_protocol: http\n`;
    writeFiles(repo.outside, { "glab/config.yml": config });
    chmodSync(path.join(repo.outside, "glab/config.yml"), 0o600);
    const env = {
      ...repo.env,
      ...proxy,
      GITLAB_HOST: HOST,
      GITLAB_TOKEN: TOKEN,
      GLAB_CONFIG_DIR: path.join(repo.outside, "glab"),
    };
    const { dir } = repo;
    const before = repo.state();

    const issue = await readIssue({ dir, env, reference: "#7" });
    expect(issue.text).toMatch(/^Late dates[^]*> A day late[^]*@user2 \(developer\) commented:\n> Only in 1969/);
    await expect(readIssue({ dir, env: { ...env, GITLAB_TOKEN: "expired" }, reference: "7" })).rejects.toMatchObject({
      code: "forge-signed-out",
    });

    const repository = (await runEffect(findRepository(await runEffect(findGit(env)), dir)))!;
    const destination = await runEffect(findDestination(repository, { branch: "fix", likelyBases: ["wip"] }));
    const opened = await runEffect(submit(destination, { title: "Fix dates", report: "First", retarget: false }));
    expect(opened).toEqual({ url: requests[1]!["web_url"], how: "opened" });
    expect(requests[1]).toMatchObject({
      title: "Draft: Fix dates",
      source_branch: "fix",
      target_branch: "main",
      target_project_id: 10,
    });

    requests[1]!["description"] = `${String(requests[1]!["description"])}\nMine`;
    await runEffect(submit({ ...destination, base: "next" }, { title: "Other", report: "Second", retarget: true }));
    expect(requests[1]).toMatchObject({ title: "Draft: Fix dates", target_branch: "next" });
    expect(requests[1]!["description"]).toMatch(/^<!--.*-->\s+Second\s+<!--.*-->\nMine$/);

    const feedback = await readFeedback({ dir, env, branch: "fix", local: "main" });
    expect(feedback.count).toBe(2);
    expect(feedback.text).toMatch(/Thread on a\.ts:3[^]*> Rename it[^]*test \/ unit fails[^]*\n> 1 test failed/);
    expect(issue.text + feedback.text).not.toContain("UNHEARD");
    expect(repo.state()).toEqual(before);
  },
);
