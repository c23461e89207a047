import { defineConfig } from "vitest/config";

export default defineConfig({
  // Workspace packages resolve to their source, so a library's tests need no build.
  ssr: { resolve: { conditions: ["@brunchkit/source", "node", "import"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "tools/**/test/**/*.test.ts"],
    // Tests start real git, runners and servers. The limit catches a hang; it asserts nothing about speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
