import * as Either from "effect/Either";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { readSettings } from "../src/settings/read-settings.js";

// Users have files with each of these keys. If a test here fails, it is the reader that has to change.
const RELEASED = `agent: opencode
agents: { reviewer: anthropic }
prices: { own-model: { input: 1, output: 2, cacheWrite: 3, cacheRead: 0.5 } }
setup: [npm, ci]
build: npm run "build all"
dependencies: [vendor/]
gates: [{ name: lint, run: npm run lint }]
env: { pass: ["PG*"], set: { APP_ENV: test } }
copy: [.env.test]
protect: ["fixtures/**"]
projects: [{ root: api, profile: pytest }, { root: ., profile: custom }]
custom: { run: "run {report} {files}", tests: ["t/*.t"], like: node-test, manifests: [deps.txt], conventions: Use t. }
services: { up: ./db up, down: [./db, down] }
verify: { jobs: 3, landing: affected }
timeouts: { agent: 2h, tests: 5m, setup: 90s, boot: 10s }
confine: { write: [/cache], hide: [secrets] }
`;

test.each([
  ["as it was written", RELEASED],
  ["saved on Windows", `\uFEFF${RELEASED.replaceAll("\n", "\r\n")}`],
])("every released key of brunch.yaml keeps its meaning, %s", (_, text) => {
  const root = scratchFolder();
  writeFiles(root, { "brunch.yaml": text, ".env.test": "" });

  expect(Either.merge(readSettings({ root, program: { env: { HOME: root } } }))).toMatchObject({
    agent: "opencode",
    agents: { reviewer: "anthropic" },
    prices: { "own-model": { input: 1, output: 2, cacheWrite: 3, cacheRead: 0.5 } },
    setup: ["npm", "ci"],
    build: ["npm", "run", "build all"],
    dependencies: ["vendor/"],
    gates: [{ name: "lint", run: ["npm", "run", "lint"] }],
    env: { pass: ["PG*"], set: { APP_ENV: "test" } },
    copy: [".env.test"],
    protect: ["fixtures/**"],
    projects: [
      { root: "api", profile: "pytest" },
      { root: "", profile: "custom" },
    ],
    custom: {
      run: ["run", "{report}", "{files}"],
      tests: ["t/*.t"],
      like: "node-test",
      manifests: ["deps.txt"],
      conventions: "Use t.",
    },
    services: { up: ["./db", "up"], down: ["./db", "down"] },
    verify: { jobs: 3, landing: "affected" },
    timeoutsMs: { agent: 7_200_000, tests: 300_000, setup: 90_000, boot: 10_000 },
    confine: { write: ["/cache"], hide: ["secrets"] },
  });
});

test.each<[string, object]>([
  ["test: make unit", { test: ["make", "unit"] }],
  [
    "extraGates: [{ name: own, run: ./own now }]",
    { gates: undefined, extraGates: [{ name: "own", run: ["./own", "now"] }] },
  ],
  ["test: false", { test: false }],
  ["confine: { network: host }", { confine: { network: "host" } }],
  ["services: { up: ./db }\nconfine: { network: private }", [{ code: "bad-network" }]],
])("%s has its meaning", (text, meaning) => {
  const root = scratchFolder();
  writeFiles(root, { "brunch.yaml": text });
  expect(Either.merge(readSettings({ root, program: { env: { HOME: root } } }))).toMatchObject(meaning);
});
