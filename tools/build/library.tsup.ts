import { defineConfig } from "tsup";

/** Builds the library in the current folder against its dependencies' built declarations. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  tsconfig: "../../tsconfig.base.json",
  removeNodeProtocol: false,
  dts: true,
  clean: true,
  silent: true,
});
