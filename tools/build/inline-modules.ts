import { pathToFileURL } from "node:url";
import type { Options } from "tsup";
import { tsImport } from "tsx/esm/api";

/**
 * Runs each module named `*.inlined.ts` during the build, and bundles the JSON of its exports in its place. Such a
 * module may read the files beside its source, which a bundle does not have. From source it needs no loader.
 */
export const inlineModules: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "inline-modules",
  setup: (build) =>
    build.onLoad({ filter: /\.inlined\.ts$/ }, async ({ path }) => {
      const exported = (await tsImport(pathToFileURL(path).href, import.meta.url)) as Record<string, unknown>;
      const lines = Object.entries(exported).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
      return { contents: lines.join("\n") };
    }),
};
