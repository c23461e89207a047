import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // The page is served under a token, so every address in it is relative.
  base: "./",
  logLevel: "error",
  define: { "process.env.NODE_ENV": '"production"' },
  // The libraries are bundled from their source, so the page needs no build of theirs.
  resolve: { conditions: ["@brunchkit/source", ...defaultClientConditions] },
  oxc: { jsx: { runtime: "automatic", development: false } },
  worker: { format: "es" },
  build: {
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    reportCompressedSize: false,
  },
});
