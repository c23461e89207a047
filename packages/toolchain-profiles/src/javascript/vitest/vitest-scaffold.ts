import { BUNDLED, NODE_TYPESCRIPT, typescriptProject } from "../new-project.js";

/** A new TypeScript project with Vitest. */
export const vitestScaffold = typescriptProject(
  { type: "module", scripts: { test: "vitest run" }, devDependencies: { ...NODE_TYPESCRIPT, vitest: "4.1.12" } },
  { ...BUNDLED, types: ["node"] },
);
