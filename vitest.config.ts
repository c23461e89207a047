import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const LIBRARIES = "{packages/*,tools/messages-double}/test/**/*.test.ts";
const APPS = "apps/*/test/**/*.test.ts";

/** What would take `npm test` past five minutes on two cores: real toolchains, a browser, long waits and most whole runs. */
const SLOW_LIBRARIES = [
  "packages/toolchain-profiles/test/{bun,cargo,deno,go,javascript-runners,node-jest,node-vitest,package-managers,pytest,pytest-install,recipe-runners}.test.ts",
  "packages/cook/test/profiles/*.test.ts",
  "packages/cook/test/{answers,delivery,examples,greenfield,halting,housekeeping,land,parallel,shortcuts,spend}.test.ts",
  "packages/cook/test/{crashes,full-disk,killed-git,opencode,own-verdict,plan-edits,probing,replanning,review,worker*}.test.ts",
  "packages/capabilities/test/{run-detail,run-net,serve,workspace-runs}.test.ts",
  "packages/agent-host/test/{acp/faults,rate-limits}.test.ts",
  "packages/plan-contract/test/repair.test.ts",
  "packages/verifier/test/{blame,ports}.test.ts",
];
const SLOW_APPS = [
  "apps/brunch-web/test/*.test.ts",
  "apps/brunch-cli/test/{interview,petrinaut,servers,specs,stored-specs}.test.ts",
];

const withCli = { globalSetup: "tools/testing/build-cli.ts" };

const project = (test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration => ({
  extends: true,
  test: { ...test },
});

export default defineConfig({
  // Workspace packages resolve to their source, so a library's tests need no build.
  ssr: { resolve: { conditions: ["@brunchkit/source", "node", "import"] } },
  test: {
    // Tests start real git, runners and servers. The limit catches a hang; it asserts nothing about speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Tests spend their time waiting for those processes, so no core need be kept for vitest itself.
    maxWorkers: "100%",
    projects: [
      // These files share their imports, which would otherwise take a fifth of the time, so none can mock a module.
      project({ name: "quick", include: [LIBRARIES], exclude: SLOW_LIBRARIES, isolate: false }),
      project({ name: "quick-apps", include: [APPS], exclude: SLOW_APPS, ...withCli }),
      project({ name: "slow", include: SLOW_LIBRARIES }),
      project({ name: "slow-apps", include: SLOW_APPS, ...withCli }),
      project({ name: "distributed", include: ["tools/distributed/test/*.test.ts"], ...withCli }),
    ],
  },
});
