import { cpSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { installInEmptyProject } from "../empty-project.js";
import { type Check, CHECKOUT, failOn, type Manifest, type Release, type Tarball, tarballOf } from "../release.js";

const PURE = ["@brunchkit/plan-contract", "@brunchkit/net-compiler"];
const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/** A plan can be read and compiled with real types and no Effect, and its JSON Schemas ship as files. */
export const checkPureLibraries: Check = async (release) => {
  const files = withSiblings(release, PURE).map(({ file }) => file);
  const project = await installInEmptyProject(release, files);
  const installed = JSON.parse(await release.run(project, "npm", "query", "*")) as Manifest[];
  failOn([
    ...installed
      .filter(({ name }) => name === "effect" || name.startsWith("@effect/"))
      .map(({ name }) => `Installing ${PURE.join(" and ")} brings in ${name}.`),
    ...schemaProblems(project),
  ]);

  cpSync(new URL("../consumer", import.meta.url), project, { recursive: true });
  await release.run(project, "node", TSC, "--project", "tsconfig.consumer.json");
  await release.run(project, "node", "consumer.js");
};

/** These packages, and those of the release that they need. No registry has them, so npm must be given each. */
function withSiblings(release: Release, names: readonly string[]): Tarball[] {
  const needed = new Set(names.map((name) => tarballOf(release, name)));
  for (const { manifest } of needed) {
    for (const other of release.tarballs) if (manifest.dependencies?.[other.manifest.name]) needed.add(other);
  }
  return [...needed];
}

function schemaProblems(project: string): string[] {
  const schemas = path.join(CHECKOUT, "schema");
  const require = createRequire(path.join(project, "package.json"));
  return readdirSync(schemas)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      const specifier = `@brunchkit/plan-contract/schema/${name}`;
      try {
        const same = readFileSync(require.resolve(specifier)).equals(readFileSync(path.join(schemas, name)));
        return same ? [] : [`${specifier} differs from schema/${name}.`];
      } catch {
        return [`${specifier} is not shipped, or not exported.`];
      }
    });
}
