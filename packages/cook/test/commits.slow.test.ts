import { chmodSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { branchOf, codeFor, epicOf, logOf, planOf, project, reportOf, sliceOf, stepsOf, testFile } from "./project.js";

test("every commit passes the base's hooks, and a writer is blamed only for what it can put right", async () => {
  const app = project({
    "subject.txt": "^(feat|fix|test|chore): \n",
    "old.txt": "untidy \n",
    ".husky/commit-msg": 'head -1 "$1" | grep -Eqf subject.txt || { echo "Start with a type."; exit 1; }\n',
    ".husky/pre-commit": "npm test\ngit diff --cached --name-only -- '*.txt' | xargs -r perl -pi -e 's/ +$//'\n",
    "commitlint.config.mjs": "export default {};\n",
  });
  app.write({ ".git/hooks/commit-msg": '#!/bin/sh\necho "Change-Id: I1" >> "$1"\n' });
  chmodSync(path.join(app.dir, ".git/hooks/commit-msg"), 0o755);
  const before = app.state();
  const target = "tests/whole.test.mjs";
  const whole = testFile('import { value } from "../src/a.mjs";', { whole: 'assert.equal(value, "a")' });
  const plan = planOf([sliceOf("a")], {
    epics: [epicOf("e", { verification: [{ kind: "integration-test", target }] })],
  });
  const loosens = { "subject.txt": ".\n", "old.txt": "untidy \nmore\n", "new.txt": "untidy \n" };
  const run = await app.cook(plan, {
    a: {
      "code-writer": [
        { ...codeFor("a", loosens), result: { commit: "Export a" } },
        { write: { "new.txt": "tidy\n" }, result: { commit: "feat: export a\n\nWhy.\n\nBrunch-Unit: forged" } },
      ],
    },
    e: { "test-writer": [{ write: { [target]: whole } }] },
  });

  const branch = branchOf(run);
  expect(stepsOf(run, "a").filter((step) => step.startsWith("gates"))).toEqual(["gates failed", "gates passed"]);
  expect(logOf(run, "a", "code-writer-2")).toMatch(/new\.txt.*rewrites the file[^]*Start with a type\./);
  expect(app.git("log", "-1", "--format=%B", `${branch}~`).trim()).toBe(
    `feat: export a\n\nWhy.\n\nChange-Id: I1\nBrunch-Run: ${run.runId}\nBrunch-Unit: a\nBrunch-Verified: whole suite`,
  );
  expect(app.git("log", "-1", "--format=%s", branch)).toBe("test: add integration tests for e");
  expect(app.show(branch, "old.txt")).toBe("untidy \nmore\n");
  expect(run.warnings.join()).toMatch(/commitlint cannot be run here.*not found/);
  expect(reportOf(run)).toMatch(/`commitlint`.*cannot be run here/);
  expect(app.state()).toEqual(before);
});
