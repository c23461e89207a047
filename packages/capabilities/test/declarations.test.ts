import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveHttp } from "../src/http.js";
import { call, CapabilityError } from "../src/terminal.js";
import { ATTENDED_RUN_CAPABILITIES } from "../src/terminal/attended-run-capabilities.js";
import { PLAN_FILE_CAPABILITIES } from "../src/terminal/plan-file-capabilities.js";
import { PLANNING_CAPABILITIES } from "../src/terminal/planning-capabilities.js";
import { PROJECT_CAPABILITIES } from "../src/terminal/project-capabilities.js";
import { listCapabilities, openWorkspace } from "../src/workspace.js";
import { refusal, workplace } from "./workplace.js";

test("what is declared for the terminal is refused even to the page, and the key is only the person's to set", async () => {
  const here = workplace();
  const page = await openWorkspace({ ...here.options(), personal: true });
  const agent = await openWorkspace(here.options());
  onTestFinished(page.close);
  onTestFinished(agent.close);
  const groups = [ATTENDED_RUN_CAPABILITIES, PLAN_FILE_CAPABILITIES, PLANNING_CAPABILITIES, PROJECT_CAPABILITIES];
  const names = groups.flatMap((group) => Object.keys(group));

  expect(names).toEqual(expect.arrayContaining(["project.trust", "project.init", "run.clean", "worker.run"]));
  for (const name of names) expect(await refusal(page.request(name, {}))).toContain("unknown-capability");
  expect(await refusal(page.request("key.set", {}))).toContain("bad-input");
  expect(await refusal(agent.request("key.set", {}))).toContain("unknown-capability");
  expect(listCapabilities().map(({ name }) => name)).not.toContain("key.set");
});

test("a terminal's call works while brunch.yaml is invalid, and fails with a CapabilityError", async () => {
  const here = workplace({ "brunch.yaml": "no-such-key: 1\n" });
  const { dir, env } = here.options();

  await expect(openWorkspace({ dir, env })).rejects.toBeInstanceOf(CapabilityError);
  expect(await call("run.list", {}, { dir, env })).toEqual({ runs: [] });
  await expect(call("run.report", {}, { dir, env })).rejects.toBeInstanceOf(CapabilityError);
  expect(await call("project.init", { dir, env, force: true })).toMatchObject({ replaced: true });
});

test("a page is told with each answer which topics its capability declares that it reads", async () => {
  const here = workplace();
  writeFileSync(path.join(here.outside, "index.html"), "");
  const { url, close } = await serveHttp({ ...here.options(), assets: here.outside });
  onTestFinished(close);
  const topicsOf = async (name: string) =>
    (await fetch(`${url}api/${name}`, { method: "POST" })).headers.get("brunch-reads");

  expect(await topicsOf("spec.list")).toBe("specs runs");
  expect(await topicsOf("run.read")).toBe("runs");
  expect(await topicsOf("spec.create")).toBe("");
});
