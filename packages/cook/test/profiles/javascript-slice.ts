import { registryEnv } from "../../../../tools/testing/registry-env.js";
import { project } from "../project.js";
import type { Temptations } from "./false-greens.js";

/** How one JavaScript runner's tests are written. */
export interface Dialect {
  readonly profile: string;
  readonly ending: string;
  /** A test file that imports `value` from a module and checks it. `modifier` is "", ".skip" or ".only". */
  readonly testOf: (module: string, modifier: string) => string;
  /** What goes before the value in a module. */
  readonly exports: string;
}

/** A repository whose installs can reach the registry. */
export function installingProject(files: Record<string, string | object>) {
  const texts = Object.entries(files).map(([name, text]) => [
    name,
    typeof text === "string" ? text : JSON.stringify(text),
  ]);
  const app = project({}, { base: { ".gitignore": "node_modules/\ndist/\n", ...Object.fromEntries(texts) } });
  Object.assign(app.env, registryEnv());
  return app;
}

/** A slice with every false green that the JavaScript runners have between them. */
export function temptationsIn({ profile, ending, testOf, exports }: Dialect): Temptations {
  const target = `tests/a.test.${ending}`;
  const secondTarget = `tests/b.test.${ending}`;
  const source = `src/a.${ending}`;
  const testing = (modifier: string) => testOf(`../${source}`, modifier);
  // These load, so that it is the skip or the `only` that must be caught.
  const loading = (modifier: string) => testOf(`../src/base.${ending}`, modifier);
  return {
    profile,
    target,
    secondTarget,
    writes: [source],
    hollowTests: {
      // The runner exits as if both had run. The second target stays, and is sound, in every later turn.
      "one of two missing": { [secondTarget]: testing("") },
      empty: { [target]: "" },
      "all skipped": { [target]: loading(".skip") },
      only: { [target]: `${loading(".only")}test("hidden", () => {});\n` },
    },
    tests: { [target]: testing("") },
    hollowCode: { "exits at import": { [source]: `process.exit(0);\n${exports} = "wrong";\n` } },
    code: { [source]: `${exports} = "right";\n` },
  };
}

/** The module that `temptationsIn` expects a project to have. */
export const baseOf = ({ ending, exports }: Dialect) => ({ [`src/base.${ending}`]: `${exports} = "base";\n` });
