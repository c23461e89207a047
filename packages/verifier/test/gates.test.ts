import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { manifest, sh, testProject } from "./project.js";

test("gates are compared with the tip's by their diagnostics, each tree being checked once", async () => {
  const project = testProject({ "web/package.json": manifest(), "web/src/a.js": "BAD old\n" });
  const commits = [
    project.change({ "web/src/a.js": "\n\nBAD old\n" }),
    project.change({ "web/src/a.js": "BAD new\nBAD old\n" }),
    project.change({ "web/src/a.js": "" }),
  ];
  const gates = [
    { name: "absolute paths", argv: sh('! grep -rnH BAD "$PWD/web/src"'), cwd: "" },
    { name: "paths from its folder", argv: sh("! grep -rnH BAD src"), cwd: "web" },
    { name: "paths from a package", argv: sh("cd web; ! grep -rnH BAD src"), cwd: "" },
    { name: "silent", argv: sh("! grep -rq BAD web/src"), cwd: "" },
    { name: "passed before", argv: sh("! grep -rq new web/src"), cwd: "" },
  ];
  const checks = await project.verify({ gates }, (verifier) =>
    Effect.forEach(commits, (commit) => verifier.checkGates({ commit, reference: project.base })),
  );
  expect(checks.map((each) => each.map(({ status }) => status))).toEqual([
    ["excused", "excused", "excused", "unverified", "passed"],
    ["failed", "failed", "failed", "unverified", "failed"],
    ["passed", "passed", "passed", "passed", "passed"],
  ]);
  expect(checks[1]?.slice(0, 3)).toMatchObject(
    Array.from({ length: 3 }, () => ({
      diagnostics: [{ file: "web/src/a.js", text: expect.stringContaining("new") }],
    })),
  );
  expect(project.commands).toHaveLength(4 * gates.length);
});
