import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const LIBRARIES = "{packages/*,tools/messages-double}/test/**";
const APPS = "apps/*/test/**";

/** A file with this ending uses real toolchains, a browser, long waits or whole runs, and `npm test` leaves it out. */
const SLOW = "*.slow.test.ts";

const quick = (folders: string) => ({ include: [`${folders}/*.test.ts`], exclude: [`**/${SLOW}`] });
const slow = (folders: string) => ({ include: [`${folders}/${SLOW}`] });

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
      project({ name: "quick", ...quick(LIBRARIES), isolate: false }),
      project({ name: "quick-apps", ...quick(APPS), ...withCli }),
      project({ name: "slow", ...slow(LIBRARIES) }),
      project({ name: "slow-apps", ...slow(APPS), ...withCli }),
      project({ name: "distributed", include: ["tools/distributed/test/*.test.ts"], ...withCli }),
    ],
  },
});
