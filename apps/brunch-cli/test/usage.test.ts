import { expect, test } from "vitest";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { BIN, user } from "./user.js";

test("every command's help has an example of it", async () => {
  const me = user();
  const { stdout, exit } = await me.brunch("--help");
  const commands = [
    ...stdout
      .split("Start here:")[1]!
      .split("Examples:")[0]!
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];

  expect(exit).toBe(0);
  expect(commands.slice(0, 3).map(([, name]) => name)).toEqual(["do", "serve", "verify"]);
  // A command that is in no group is listed under this heading.
  expect(stdout).not.toContain("Commands:");
  for (const [, name] of commands) {
    expect((await me.brunch(name!, "--help")).stdout).toMatch(new RegExp(`Examples:[^]*brunch ${name}`));
  }
});

test.each([
  [["cok"], /cook/],
  [["cook", "--jobs", "0"], /whole number/],
  [["cook", "--jobs=2x"], /whole number/],
  [["cook", "--review", "deep"], /auto, light, full, off/],
  [["cook", "--policy", "serial", "--jobs", "2"], /serial/],
  [["cook", "--out", ""], /needs a value/],
  [["cook", "--job", "2"], /--jobs/],
  [["check"], /plan/],
  [["check", "gone.yaml"], /no such file/],
  [["check", "src"], /folder/],
  [["demo", "src"], /not empty/],
  [["status"], /no runs/],
  [["land"], /no runs/],
  [["do"], /words/],
  [["do", " "], /empty/],
  [["do", "package.json"], /is a file/],
  [["revise", "More"], /no runs/],
  [["plan"], /Name a spec/],
  [["plan", "--revise", "it", "--force"], /cannot be used with/],
  [["spec", "show", "gone"], /no spec/],
  [["serve", "src", "--mode", "both"], /brownfield, greenfield/],
])("%j exits 2 with one JSON value that names the cause", async (args, cause) => {
  const { exit, value, stderr } = await user().json(...args);

  expect(exit).toBe(2);
  expect(value).toMatchObject({ ok: false, findings: [{ severity: "error", message: expect.stringMatching(cause) }] });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("check prints each finding as file:line:column", async () => {
  const me = user();
  me.plan(planOf([sliceOf("a", { depends_on: ["ghost"] })]));
  const { exit, stderr } = await me.brunch("check", "plan.yaml");

  expect(exit).toBe(2);
  expect(stderr).toMatch(/^plan\.yaml:\d+:\d+: error: .*"ghost".*\[dangling-dependency\]/);
});

test("compile prints the net, with a pool of --jobs tokens", async () => {
  const me = user();
  me.plan(planOf([sliceOf("a")]));

  expect(await me.json("check", "plan.yaml")).toMatchObject({ exit: 0, value: { ok: true } });
  const { value } = await me.json("compile", "plan.yaml", "--format=json", "--jobs", "7");
  expect(value.places).toContainEqual(expect.objectContaining({ initial: 7 }));
  expect(value.transitions).toContainEqual(expect.objectContaining({ id: "a/land" }));
});

test("with no terminal and no --yes, cook shows what it would run and exits 2", async () => {
  const me = user();
  const { exit, stderr } = await me.brunch(...me.plan(planOf([sliceOf("a")])));

  expect(exit).toBe(2);
  expect(stderr).toMatch(/tests +node --test\n[^]*--yes/);
});

test("a missing key exits 3", async () => {
  const me = user();
  me.plan(planOf([sliceOf("a")]));
  expect(await me.brunch("cook", "--yes")).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
});

test("an endless request on stdin is refused at its limit", async () => {
  const me = user();
  const { exit, stderr } = await me.start("sh", ["-c", `yes | "${process.execPath}" "${BIN}" do - --yes`]).ended;

  expect([exit, stderr]).toEqual([2, expect.stringContaining("over 64 KiB")]);
});
