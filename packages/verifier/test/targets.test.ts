import { judgeGreen } from "@brunchkit/verdict";
import { judgeRed } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { briefly, manifest, sh, testFile, testProject } from "./project.js";

const ADDS = testFile({ adds: "assert.equal(add(1, 2), 3)" }, 'import { add } from "../add.js";');

test("a target goes from weak red to red to green, and the user's checkout is left alone", async () => {
  const project = testProject({ "test/add.test.js": ADDS });
  const targets = ["test/add.test.js"];
  const commits = [
    project.base,
    project.change({ "add.js": "export const add = () => 0;" }),
    project.change({ "add.js": "export const add = (a, b) => a + b;" }),
  ];
  const before = project.repo.state();
  const runs = await project.verify({}, (verifier) =>
    Effect.forEach(commits, (commit) => verifier.runFiles({ commit, reference: project.base, files: targets })),
  );
  const reds = runs.map((run) => judgeRed({ run, targets, mustFail: true, kept: [] }));
  expect(reds).toMatchObject([
    { problems: [], weak: targets },
    { problems: [], weak: [] },
    { problems: [{ kind: "passes" }] },
  ]);
  expect(runs.map((run) => briefly(judgeGreen({ run, targets, expected: reds[1]!.seen })))).toEqual([
    ["fault: test/add.test.js"],
    ["failed: test/add.test.js › adds"],
    [],
  ]);
  expect(project.commands.map(({ commit, exitCode }) => [commit, exitCode])).toEqual([
    [commits[0], 1],
    [commits[1], 1],
    [commits[2], 0],
  ]);
  expect(project.repo.state()).toEqual(before);
});

test("none of the ways in which Node exits with 0 without testing is green", async () => {
  const files = {
    "test/good.test.js": testFile({ passes: "" }),
    "test/empty.test.js": "",
    "test/skipped.test.js": testFile({ passes: "", skips: "t.skip()" }),
    "test/exits.test.js": testFile({ fails: "assert.fail()" }, "process.exit(0);"),
  };
  const { base, commands, ...project } = testProject(files);
  const targets = [...Object.keys(files), "test/absent.test.js"];
  const run = await project.verify({}, (verifier) =>
    verifier.runFiles({ commit: base, reference: base, files: targets }),
  );
  expect(commands).toMatchObject([{ exitCode: 0 }]);
  expect(briefly(judgeGreen({ run, targets, expected: [] }))).toEqual([
    "fault: test/exits.test.js",
    "skipped: test/skipped.test.js › skips",
    "no-tests: test/empty.test.js",
    "no-tests: test/absent.test.js",
  ]);
});

test("a target that does not parse is not red, and a build that fails for want of the code does not stop red", async () => {
  const project = testProject({});
  const commit = project.change({ "test/add.test.js": ADDS, "test/bad.test.js": "test(" });
  const targets = ["test/add.test.js", "test/bad.test.js"];
  const run = await project.verify({ build: sh("test ! -e test/add.test.js") }, (verifier) =>
    verifier.runFiles({ commit, reference: project.base, files: targets, buildMayFail: true }),
  );
  const { problems, weak } = judgeRed({ run, targets, mustFail: true, kept: [] });
  expect([briefly(problems), weak]).toEqual([["fault: test/bad.test.js"], ["test/add.test.js"]]);
});

test("a runner that dies after a good run is not given that run's report", async () => {
  const project = testProject({
    "package.json": manifest({ scripts: { test: "node --require ./hook.cjs --test" } }),
    "hook.cjs": "",
    "test/a.test.js": testFile({ passes: "" }),
  });
  const commit = project.change({ "hook.cjs": "process.exit(0);" });
  const error = await project.verify({}, (verifier) =>
    Effect.zipRight(
      verifier.runFiles({ commit: project.base, reference: project.base, files: ["test/a.test.js"] }),
      Effect.flip(verifier.runFiles({ commit, reference: project.base, files: ["test/a.test.js"] })),
    ),
  );
  expect(error).toMatchObject({ _tag: "Breakdown", message: expect.stringContaining("exit 0 and no report") });
});
