import { defineConfig } from "vitest/config";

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
      { extends: true, test: { name: "libraries", include: ["{packages/*,tools/messages-double}/test/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "distributed",
          include: ["tools/distributed/test/*.test.ts"],
          globalSetup: "tools/testing/build-cli.ts",
        },
      },
      {
        extends: true,
        test: { name: "cli", include: ["apps/*/test/**/*.test.ts"], globalSetup: "tools/testing/build-cli.ts" },
      },
    ],
  },
});
