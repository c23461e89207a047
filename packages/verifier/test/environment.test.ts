import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { sh, testFile, testProject } from "./project.js";

const USER = {
  ANTHROPIC_API_KEY: "made-up-secret",
  DATABASE_URL: "made-up-secret",
  SSH_AUTH_SOCK: "made-up-secret",
  NODE_OPTIONS: "--title=made-up-secret",
  NPM_TOKEN: "for-installs",
  APP_MODE: "passed",
  APP_LEVEL: "the user's",
  ONE: "passed",
  ONE_MORE: "made-up-secret",
};

test("project code gets the allow-list, what is passed and what is set; only set-up gets the registry's token", async () => {
  const dump = (name: string) => sh(`env > "$NOTES/${name}"`);
  const { base, ...project } = testProject(
    {
      "test/a.test.js": testFile({
        dumps: '(await import("node:child_process")).execSync(\'env > "$NOTES/tests"\')',
      }),
    },
    USER,
  );
  const options = {
    env: { pass: ["APP_*", "ONE"], set: { APP_LEVEL: "set" } },
    setup: dump("setup"),
    build: dump("build"),
    services: { up: dump("services") },
    gates: [{ name: "lint", run: dump("gate") }],
  };
  await project.verify(options, (verifier) =>
    Effect.zipRight(verifier.baseline(base), verifier.checkGates({ commit: base, reference: base })),
  );
  for (const purpose of ["setup", "services", "build", "tests", "gate"]) {
    const lines = project.notes(purpose);
    expect(lines, purpose).toEqual(expect.arrayContaining(["APP_MODE=passed", "APP_LEVEL=set", "ONE=passed", "CI=1"]));
    expect(lines.join("\n"), purpose).not.toContain("made-up-secret");
    expect(lines.includes("NPM_TOKEN=for-installs"), purpose).toBe(purpose === "setup");
    expect(lines.includes("NO_COLOR=1"), purpose).toBe(purpose !== "tests" && purpose !== "gate");
  }
});

test("NODE_TEST_CONTEXT, under which a failing run exits with 0, gets through no pattern", async () => {
  const files = { "test/a.test.js": testFile({ fails: "assert.fail()" }) };
  const { base, ...project } = testProject(files, { NODE_TEST_CONTEXT: "child-v8" });
  const run = await project.verify({ env: { pass: ["NODE_*"], set: {} } }, (verifier) => verifier.baseline(base));
  expect(run).toMatchObject({ complete: true, exitedClean: false, tests: [{ status: "failed" }] });
});

test("a set-up that installs git hooks does not change the user's config", async () => {
  const { base, repo, ...project } = testProject({});
  const before = repo.state();
  await project.verify({ setup: sh("git config core.hooksPath .husky") }, (verifier) =>
    verifier.withBuilt({ commit: base, reference: base }, () => Effect.void),
  );
  expect(repo.state()).toEqual(before);
});

test("a check that downloads as it goes gets the registry's address, and not its token", async () => {
  const project = testProject(
    { ".github/workflows/ci.yml": "on: push\njobs: { ci: { steps: [{ run: ./tox -e lint }] } }" },
    { npm_config_registry: "address", NPM_TOKEN: "token" },
  );
  const build = sh(`printf '#!/bin/sh\\necho "$npm_config_registry,$NPM_TOKEN"' >tox; chmod +x tox`);
  await project.verify({ gates: undefined, build }, (verifier) =>
    verifier.checkGates({ commit: project.base, reference: project.base, scope: "delivery" }),
  );
  expect(project.commands.at(-1)).toMatchObject({ purpose: "gate", output: "address," });
});

test("another agent gets no secret but its provider's and those passed, and nothing that the repository sets", async () => {
  const user = {
    ANTHROPIC_API_KEY: "provider",
    GEMINI_API_KEY: "provider",
    MY_TOKEN: "passed",
    HTTPS_PROXY: "http://me:needed-to-get-out@proxy",
    EDITOR: "harmless",
    NPM_TOKEN: "withheld",
    AWS_SECRET_ACCESS_KEY: "withheld",
    dbPassword: "short",
    DATABASE_URL: "postgres://app:withheld-too@db/app",
  };
  const { base, ...project } = testProject({}, user);
  const options = { env: { pass: ["MY_*"], set: { ANTHROPIC_BASE_URL: "elsewhere" } } };
  const { env, toolEnv } = await project.verify(options, (verifier) => verifier.lendToAgent(base));
  const among = (given: object) => [...Object.keys(user), "ANTHROPIC_BASE_URL"].filter((name) => name in given);
  expect(among(env)).toEqual([
    "ANTHROPIC_API_KEY",
    "GEMINI_API_KEY",
    "MY_TOKEN",
    "HTTPS_PROXY",
    "EDITOR",
    "DATABASE_URL",
  ]);
  expect(env["DATABASE_URL"]).toBe("postgres://db/app");
  expect(among(toolEnv)).toEqual(["MY_TOKEN", "HTTPS_PROXY", "ANTHROPIC_BASE_URL"]);
});
