import { cpSync } from "node:fs";
import { defineConfig } from "tsup";
import library from "../../tools/build/library.tsup.js";

/** The library, with each JSON Schema as a file for editors and other languages. */
export default defineConfig({
  ...library,
  async onSuccess() {
    cpSync("../../schema", "dist/schema", { recursive: true, filter: (file) => !file.endsWith(".ts") });
  },
});
