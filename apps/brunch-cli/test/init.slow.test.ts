import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { BIN, user } from "./user.js";

test("init shows what it detected, and exits 2 on a second go unless forced", async () => {
  const me = user();

  expect(await me.brunch("init")).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/Wrote brunch\.yaml\n\n +stack +node-test[^]*tests +node --test/),
  });
  expect(await me.json("init")).toMatchObject({ exit: 2, value: { ok: false, findings: [{ code: "file-exists" }] } });
  expect(await me.json("init", "src", "--force")).toMatchObject({
    exit: 0,
    value: { ok: true, file: path.join(me.dir, "brunch.yaml"), replaced: true, projects: [{ profile: "node-test" }] },
  });
});

test("init says on screen what it could not decide, and a folder's name cannot move the cursor", async () => {
  const { exit, stdout } = await user({ "api\u001b[2J/go.mod": "module api\n" }).brunch("init");

  expect(exit).toBe(0);
  expect(stdout).toContain("! api\\u001b[2J looks like a go project");
});

const PROJECTS = { projects: [{ root: ".", profile: "node-test" }] };

/** Someone whose repository no profile fits, and an agent that knows which one does. */
function undetected() {
  const me = user({ "package.json": '{ "type": "module" }' });
  const agent = path.join(me.outside, "agent/agent.cjs");
  writeFiles(me.outside, {
    "agent/agent.cjs": `require("fs").writeFileSync(process.env.BRUNCH_RESULT, '${JSON.stringify(PROJECTS)}');`,
    "plan.json": JSON.stringify({ ...planOf([sliceOf("a")]), profile: undefined }),
  });
  const flags = ["--agent", `command:node ${agent}`];
  return { me, flags, cook: ["cook", "--plan", path.join(me.outside, "plan.json"), "--yes", ...flags] };
}

test("with no terminal, cook names the survey, and init --agent --yes does all of it", async () => {
  const { me, flags, cook } = undetected();
  const hint = expect.stringContaining("brunch init --survey");
  expect(await me.json(...cook)).toMatchObject({ exit: 2, value: { findings: [{ code: "no-profile", hint }] } });
  expect(await me.json("doctor", ...flags)).toMatchObject({ exit: 2, value: { ok: false, kind: "input" } });
  expect(await me.json("init", ...flags)).toMatchObject({ exit: 2, value: { findings: [{ code: "not-approved" }] } });
  expect(existsSync(path.join(me.dir, "brunch.yaml"))).toBe(false);

  expect(await me.json("init", ...flags, "--yes")).toMatchObject({
    exit: 0,
    value: { ok: true, survey: { status: "saved", settings: PROJECTS, proof: { passed: 1 } } },
    stderr: expect.stringMatching(/The surveyor proposes:[^]*node --test[^]*Setting the project up/),
  });
  expect(await me.brunch("doctor", ...flags)).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining("1 test passed"),
  });
});

test("with no agent, init runs nothing even with --yes, and says how to get a survey", async () => {
  const me = user({ "brunch.yaml": "setup: [sh, -c, exit 1]\n" });
  expect(await me.brunch("init", "--yes")).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/Nothing was run[^]*brunch init --survey/),
  });
  expect((await me.brunch("init", "--yes", "--survey")).exit).toBe(3);
  expect(readFileSync(path.join(me.dir, "brunch.yaml"), "utf8")).toBe("setup: [sh, -c, exit 1]\n");
});

test.skipIf(process.platform !== "linux" || !hasTool("script"))(
  "at a terminal, cook --yes still asks at each step of a survey",
  async () => {
    const { me, cook } = undetected();
    const line = [process.execPath, BIN, ...cook].map((word) => `'${word}'`).join(" ");
    const { child, ended } = me.start("script", ["-qec", line, "/dev/null"]);
    const answers = ["y", "y", "y", "n"];
    child.stdout.on("data", (chunk: Buffer) => chunk.includes("[y/N]") && child.stdin.write(`${answers.shift()}\n`));

    expect(await ended).toMatchObject({
      exit: 2,
      stdout: expect.stringMatching(/propose settings[^]*Try it[^]*Save it[^]*Start again[^]*nothing was cooked/),
    });
    expect(readFileSync(path.join(me.dir, "brunch.yaml"), "utf8")).toContain("profile: node-test");
  },
);
