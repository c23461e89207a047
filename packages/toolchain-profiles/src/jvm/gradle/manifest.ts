import { canonical, objectOf, parseToml } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";

const DEPENDENCY =
  /^(\w*(?:[iI]mplementation|[aA]pi|Only|[pP]rocessor)|kapt|ksp)[ (]+((?:(?:platform|project|testFixtures|kotlin)\()?(?:"[^"]*"|'[^']*'|libs\.[\w.]+|(?:\w+: *['"][^'"]*['"],? *)+))\)*$/;
const GUARDED = /test|check|spotless|pmd|spotbugs|lint|detekt|jacoco|repositories|apply\W+from|gradle\./i;

/**
 * Splits a version catalogue, or a build script. A script is a program, so only its outline is read: a line that just
 * declares a dependency is free, and a top-level block or statement that speaks of tests or checks is guarded.
 */
export function readManifest(path: string, text: string): Manifest | undefined {
  if (path.endsWith(".toml")) return readCatalogue(text);
  const lines = text
    .split("\n")
    .map((line) => line.replace(/(^|\s)\/\/.*/, "").trim())
    .filter(Boolean);
  const dependencies = lines.flatMap((line) => {
    const declared = DEPENDENCY.exec(line)?.[2]?.replace(/["']/g, "");
    if (declared === undefined) return [];
    const [, name = declared, version = ""] = /([\w.-]+:[\w.-]+):(.*)$/.exec(declared) ?? [];
    return [[name, version] as const];
  });
  const statements = statementsOf(lines.filter((line) => !DEPENDENCY.test(line)));
  const isGuarded = (statement: string): boolean =>
    GUARDED.test(statement) && !/^(include|rootProject)\b/.test(statement);
  const guarded = statements.filter(isGuarded).join("\n");
  return {
    dependencies: Object.fromEntries(dependencies),
    guarded: guarded === "" ? {} : { "the settings of tests, checks and repositories": guarded },
    rest: statements.filter((statement) => !isGuarded(statement)).join("\n"),
  };
}

function statementsOf(lines: readonly string[]): string[] {
  const statements: string[][] = [];
  let depth = 0;
  for (const line of lines) {
    if (depth <= 0) statements.push([]);
    statements.at(-1)?.push(line);
    depth = Math.max(depth, 0) + line.split("{").length - line.split("}").length;
  }
  return statements.map((statement) => statement.join("\n"));
}

function readCatalogue(text: string): Manifest | undefined {
  const toml = parseToml(text);
  if (!toml) return undefined;
  const entries = ["versions", "libraries", "plugins"].flatMap((table) =>
    Object.entries(objectOf(toml[table])).map(([name, value]) => [`${table}.${name}`, canonical(value)] as const),
  );
  return { dependencies: Object.fromEntries(entries), guarded: {}, rest: canonical(toml) };
}
