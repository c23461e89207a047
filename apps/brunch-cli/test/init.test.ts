import path from "node:path";
import { expect, test } from "vitest";
import { user } from "./user.js";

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
