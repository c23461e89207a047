import { quoteForShell } from "@brunchkit/documents/internal/shell";
import type { Listing } from "@brunchkit/toolchain-profiles";
import { at, parseObject, parseToml } from "@brunchkit/toolchain-profiles/internal";
import { isRecord } from "effect/Predicate";

/** What to type in a new project's folder. `start` is absent if it declares no program, as a library does not. */
export interface HowToStart {
  readonly start?: string | undefined;
  readonly test?: string | undefined;
}

/** Reads that from the project's own files, and runs nothing. */
export function howToStart(listing: Listing, profile: string | undefined): HowToStart {
  if (profile === "cargo") return cargo(listing);
  if (profile === "go") return go(listing);
  if (profile === "pytest") return python(listing);
  if (profile === "deno") return deno(listing);
  return listing.texts.has("package.json") ? node(listing, profile === "bun") : {};
}

const keysOf = (value: unknown): string[] => (isRecord(value) ? Object.keys(value) : []);

const commandOf = (lead: string, word: string | undefined): string | undefined =>
  word === undefined ? undefined : `${lead} ${quoteForShell(word)}`;

const scriptAmong = (scripts: unknown): string | undefined =>
  ["start", "dev", "serve"].find((name) => keysOf(scripts).includes(name));

/** Nothing is installed in the user's folder, since the run worked elsewhere. */
const after = (setup: string | false, { start, test }: HowToStart): HowToStart =>
  setup ? { start: start && `${setup} && ${start}`, test: test && `${setup} && ${test}` } : { start, test };

function node({ files, texts }: Listing, isBun: boolean): HowToStart {
  const manifest = parseObject(texts.get("package.json") ?? "");
  const tool = isBun ? "bun" : "npm";
  const script = scriptAmong(at(manifest, "scripts"));
  const bin = at(manifest, "bin");
  const declared = [bin, ...(isRecord(bin) ? Object.values(bin) : [])].filter((file) => typeof file === "string");
  const entry = [
    ...declared.map((file) => file.replace(/^\.\//, "")).filter((file) => files.includes(file)),
    ...files.filter((file) => /^(?:src\/)?(?:cli|main|server)\.[cm]?[jt]s$/.test(file)),
  ][0];
  const runner = isBun ? "bun" : entry?.endsWith("ts") ? "npx tsx" : "node";
  const byScript = script === "start" && !isBun ? "npm start" : commandOf(`${tool} run`, script);
  const needsPackages = ["dependencies", "devDependencies"].some((key) => keysOf(at(manifest, key)).length > 0);
  return after(needsPackages && `${tool} install`, {
    start: byScript ?? commandOf(runner, entry),
    test: `${tool} test`,
  });
}

function deno({ files, texts }: Listing): HowToStart {
  const task = scriptAmong(at(parseObject(texts.get("deno.json") ?? ""), "tasks"));
  const entry = files.find((file) => /^(?:src\/)?main\.[jt]s$/.test(file));
  return { start: commandOf("deno task", task) ?? commandOf("deno run", entry), test: "deno test" };
}

function cargo({ files }: Listing): HowToStart {
  const programs = files.flatMap((file) => /^src\/bin\/([^/]+?)(?:\/main)?\.rs$/.exec(file)?.[1] ?? []);
  const hasMain = files.includes("src/main.rs");
  const start = hasMain && programs.length === 0 ? "cargo run" : commandOf("cargo run --bin", programs[0]);
  return { start, test: "cargo test" };
}

function go({ files }: Listing): HowToStart {
  const folder = files.find((file) => /^cmd\/(?:[^/]+\/)?main\.go$/.test(file))?.replace(/\/main\.go$/, "");
  return {
    start: files.includes("main.go") ? "go run ." : commandOf("go run", folder && `./${folder}`),
    test: "go test ./...",
  };
}

function python({ files, texts }: Listing): HowToStart {
  const manifest = parseToml(texts.get("pyproject.toml") ?? "");
  const [, inSrc, module] = files.map((file) => /^(src\/)?(\w+)\/__main__\.py$/.exec(file)).find(Boolean) ?? [];
  const entry = files.find((file) => /^(?:src\/)?(?:__main__|main|cli|app)\.py$/.test(file));
  const [script] = keysOf(at(manifest, "project.scripts"));
  const dependencies = at(manifest, "project.dependencies");
  const install = "python3 -m venv .venv && .venv/bin/pip install";
  const isInstalled = Array.isArray(dependencies) && dependencies.length > 0;
  const program = isInstalled ? `${install} -e . && .venv/bin/python` : `${inSrc ? "PYTHONPATH=src " : ""}python3`;
  const byScript = script && `${install} -e . && ${quoteForShell(`.venv/bin/${script}`)}`;
  return {
    start: byScript ?? commandOf(`${program} -m`, module) ?? commandOf(program, entry),
    test: `${install} pytest${isInstalled ? " -e ." : ""} && .venv/bin/pytest`,
  };
}
