import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hasTool } from "../../../../tools/testing/tool-availability.js";
import { branchOf, inClone, logOf, planOf, sliceOf, stepsOf, testFile } from "../project.js";
import { installingProject } from "./javascript-slice.js";

const SOURCE = "packages/shared/src/index.js";
const BUILT = "packages/shared/dist/index.js";
const target = "packages/app/test/greeting.test.js";
const greets = (word: string) => `export const greeting = "${word}";\n`;

test.skipIf(!hasTool("pnpm"))(
  "a dependent is tested against a fresh build, not the user's or the agent's",
  async () => {
    const app = installingProject({
      "package.json": { private: true },
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
      "packages/shared/package.json": {
        name: "shared",
        type: "module",
        exports: "./dist/index.js",
        scripts: { build: "node build.js" },
      },
      // It builds nothing where there is a dist/ already, as an incremental build may.
      "packages/shared/build.js":
        'import fs from "node:fs";\nif (!fs.existsSync("dist")) fs.cpSync("src", "dist", { recursive: true });\n',
      [SOURCE]: greets("old"),
      "packages/app/package.json": {
        name: "app",
        type: "module",
        scripts: { test: "node --test" },
        dependencies: { shared: "workspace:*", ms: "2.1.3" },
      },
    });
    execFileSync("pnpm", ["install"], { cwd: app.dir, env: app.env });
    app.commit({}, "Lock");
    // With this build the new test would pass before any code, and so never be red.
    app.write({ [BUILT]: greets("new") });

    const tests = testFile('import "ms";\nimport { greeting } from "shared";', {
      greets: 'assert.equal(greeting, "new")',
    });
    const slice = sliceOf("a", { writes: [SOURCE], verification: [{ kind: "unit-test", target }] });
    const run = await app.cook(planOf([slice], { profile: undefined }), {
      a: {
        "test-writer": [{ write: { [target]: tests } }],
        "code-writer": [
          { write: { [SOURCE]: greets("wrong"), [BUILT]: greets("new") } },
          { write: { [SOURCE]: greets("new"), [BUILT]: greets("stale") } },
        ],
      },
    });

    expect(app.files(branchOf(run))).not.toContain(BUILT);
    expect(stepsOf(run, "a").filter((step) => /^(red|green) /.test(step))).toEqual([
      "red ready",
      "green failed",
      "green passed",
    ]);
    expect(logOf(run, "a", "code-writer-1")).toContain("'old'");
    expect(logOf(run, "a", "code-writer-2")).toContain("'wrong'");
    expect(readFileSync(path.join(app.dir, BUILT), "utf8")).toBe(greets("new"));
    inClone(run, "pnpm install --frozen-lockfile && pnpm -r build && pnpm -r test", app.env);
  },
);
