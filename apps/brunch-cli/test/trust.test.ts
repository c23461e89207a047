import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, user } from "./user.js";

test("a cloned brunch.yaml runs its program only once it has been shown and allowed", async () => {
  const me = user({
    "brunch.yaml": 'agent: "command:sh agent.sh"\n',
    "PRD.md": "# App\n\n## Requirements\n\n- Greet.\n",
  });
  const ran = path.join(me.outside, "ran");
  me.commit({ "agent.sh": `touch ${ran}\n` });
  const plan = () => me.brunch("plan", "PRD.md", "--confine", "off");

  expect(await plan()).toMatchObject({ exit: 2, stderr: expect.stringMatching(/sh agent\.sh[^]*brunch trust/) });
  expect(await me.json("trust")).toMatchObject({ exit: 2, value: { ok: false, grants: [{ trusted: false }] } });
  expect(existsSync(ran)).toBe(false);
  expect(await me.brunch("trust", "--yes")).toMatchObject({ exit: 0, stderr: expect.stringContaining("sh agent.sh") });
  await plan();
  expect(existsSync(ran)).toBe(true);
});

test("a server lands only if it was started to allow that", async () => {
  const me = user();
  async function answer(...flags: string[]) {
    const { child, ended } = me.start(process.execPath, [BIN, "agent", ...flags]);
    child.stdin.end(`${JSON.stringify({ id: 1, capability: "run.land", input: {} })}\n`);
    return (await ended).stdout;
  }
  expect(await answer()).toContain("--allow-land");
  expect(await answer("--allow-land")).toContain("no-runs");
});
