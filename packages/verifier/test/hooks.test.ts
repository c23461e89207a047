import { chmodSync, existsSync } from "node:fs";
import path from "node:path";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { sh, testProject } from "./project.js";

test("a repository with no hook has nothing run for it, and npm is told not to wait for a network", async () => {
  const app = testProject({});
  const subject = { commit: app.change({ "a.js": "" }), reference: app.base };
  const gates = [{ name: "npm", run: sh('test "$npm_config_fetch_retries" = 0') }];
  await app.verify({ gates: undefined, extraGates: gates }, (verifier) =>
    Effect.gen(function* () {
      expect(yield* verifier.checkStaged(subject)).toEqual([]);
      expect(yield* verifier.withMessageHooks(app.base, Effect.succeed)).toEqual([]);
      expect(app.commands).toEqual([]);
      expect(yield* verifier.checkGates(subject)).toMatchObject([{ name: "npm", status: "passed" }]);
    }),
  );
});

test("a hook under core.hooksPath is run away from the checkout, and one that never ends is waited for once", async () => {
  const app = testProject({ ".husky/commit-msg": "sleep 600" });
  const { dir, outside } = app.repo;
  writeFiles(outside, { "hooks/commit-msg": '#!/bin/sh\ntouch ran; echo "Seen: yes" >> "$1"\n' });
  chmodSync(path.join(outside, "hooks/commit-msg"), 0o755);
  app.repo.git("config", "core.hooksPath", path.join(outside, "hooks"));
  const own = await app.verify({}, (verifier) => verifier.withMessageHooks(app.base, ([hook]) => hook!.run("One\n")));
  const endless = await app.verify({ timeoutsMs: { setup: 120_000, tests: 200 } }, (verifier) =>
    verifier.withMessageHooks(app.base, ([, hook]) => Effect.all([hook!.run("One\n"), hook!.run("Two\n")])),
  );

  expect(own).toMatchObject({ passed: true, message: "One\nSeen: yes\n" });
  expect(endless).toMatchObject([{ passed: false }, { passed: false, output: expect.stringContaining("did not end") }]);
  expect(app.commands.filter(({ argv }) => argv.includes("sleep 600"))).toHaveLength(1);
  expect(existsSync(path.join(dir, "ran"))).toBe(false);
});
