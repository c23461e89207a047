import { spawnSync } from "node:child_process";
import { readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { hasTool } from "../../../tools/testing/tool-availability.js";
import { applyMutant } from "../src/index.js";
import { mutate, sample } from "./samples.js";

interface Compiler {
  readonly file: string;
  readonly tool: string;
  /** Checks all these files in one go, as strictly as a project might.  */
  readonly command: (files: readonly string[]) => readonly string[];
  readonly beside?: (files: readonly string[]) => Record<string, string>;
}

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const STRICT_TS = "--strict --noUnusedLocals --noUnusedParameters --noImplicitReturns --allowUnreachableCode false";
const STRICT_C = "-fsyntax-only -Wall -Wextra -Werror -pedantic".split(" ");

const COMPILERS: readonly Compiler[] = [
  {
    file: "shop.ts",
    tool: "node",
    command: (files) => [TSC, ...`${STRICT_TS} --noEmit --lib es2015 --skipLibCheck`.split(" "), ...files],
  },
  { file: "shop.py", tool: "python3", command: (files) => ["-W", "error", "-m", "py_compile", ...files] },
  {
    file: "shop.go",
    tool: "go",
    command: () => ["vet", "./..."],
    beside: () => ({ "go.mod": "module shop\n\ngo 1.21\n" }),
  },
  {
    file: "shop.rs",
    tool: "rustc",
    command: () => ["--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "lib.rs"],
    beside: (files) => ({ "lib.rs": files.map((file, n) => `#[path = "${file}"] pub mod m${n};\n`).join("") }),
  },
  { file: "Shop.java", tool: "javac", command: (files) => ["-Xlint:all", "-Werror", ...files] },
  {
    file: "Shop.cs",
    tool: "dotnet",
    command: (files) => [...csc(), "-t:library", "-nullable", "-warnaserror", ...files],
  },
  {
    file: "shop.rb",
    tool: "ruby",
    command: (files) => ["-e", "ARGV.each { |file| RubyVM::InstructionSequence.compile_file(file) }", ...files],
  },
  {
    file: "shop.php",
    tool: "php",
    command: (files) => ["-r", "foreach (array_slice($argv, 1) as $file) require $file;", ...files],
  },
  { file: "shop.c", tool: "gcc", command: (files) => [...STRICT_C, "-Wdeclaration-after-statement", ...files] },
  { file: "shop.cpp", tool: "g++", command: (files) => [...STRICT_C, ...files] },
];

/** The compiler itself, as a project for each mutant would take minutes. */
function csc(): string[] {
  const listed = spawnSync("dotnet", ["--list-sdks"], { encoding: "utf8" }).stdout;
  const [, version = "", sdks = ""] = /(\S+) \[(.*)\]\s*$/.exec(listed) ?? [];
  const pack = realpathSync(path.join(sdks, "../packs/Microsoft.NETCore.App.Ref"));
  const references = readdirSync(pack, { recursive: true, encoding: "utf8" })
    .filter((file) => /\/System\.(?:Runtime|Collections)\.dll$/.test(file))
    .map((file) => `-r:${path.join(pack, file)}`);
  return [path.join(sdks, version, "Roslyn/bincore/csc.dll"), ...references];
}

function compile({ file, tool, command, beside }: Compiler, texts: readonly string[]): { ok: boolean; said: string } {
  const cwd = scratchFolder();
  const named = texts.map((text, n): [string, string] =>
    // Go checks one package much faster than many.
    tool === "go"
      ? [`m${n}.go`, text.replace(/\b(?:Currency|Cart|Fee|Later)\b/g, `$&${n}`)]
      : [`m${n}/${file}`, text.replace(/^(package|namespace) shop;/m, `$1 m${n};`)],
  );
  const files = named.map(([name]) => name);
  writeFiles(cwd, { ...Object.fromEntries(named), ...beside?.(files) });
  const { status, stdout, stderr } = spawnSync(tool, command(files), { cwd, encoding: "utf8" });
  return { ok: status === 0, said: stdout + stderr };
}

for (const compiler of COMPILERS) {
  const { file, tool } = compiler;
  test.skipIf(!hasTool(tool))(
    `every mutant of ${file} compiles with warnings as errors, and its tripwire does not`,
    async () => {
      const text = sample(file);
      const { mutants, tripwire } = await mutate(file, text);
      expect(mutants.length).toBeGreaterThan(15);
      const { ok, said } = compile(compiler, [text, ...mutants.map((mutant) => applyMutant(text, mutant))]);
      expect(ok, said).toBe(true);
      expect(compile(compiler, [tripwire]).ok).toBe(false);
    },
  );
}
