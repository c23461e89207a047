import { chmodSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { projectOf } from "./project.js";

test("the variables of a test script are written down, with those that its loader adds, and it is not run", () => {
  const project = projectOf("node-test", {
    "package.json": { scripts: { pretest: "exit 1", test: `dotenv -e "it's here" -- node --test` } },
    "node_modules/.bin/dotenv": '#!/bin/sh\nexport LOADED_FROM="$2"; shift 3; exec "$@"\n',
  });
  chmodSync(path.join(project.checkout, "node_modules/.bin/dotenv"), 0o755);
  const file = path.join(project.checkout, "../variables");

  const ended = project.run(project.toolchain.scriptEnvironment!(project.context(), { cwd: "", file }));

  expect(ended).toMatchObject({ status: 0 });
  const variables = readFileSync(file, "utf8").split("\0");
  expect(variables).toEqual(expect.arrayContaining(["npm_lifecycle_event=test", "LOADED_FROM=it's here"]));
  expect(variables.filter((each) => /^brunch_|script_shell=/i.test(each))).toEqual([]);
});
