import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { LANGUAGES } from "../../packages/mutation/src/file-kinds.js";

const resolve = (name: string): string =>
  createRequire(path.resolve("../../packages/mutation/package.json")).resolve(name);

/** The one grammar that does not come with the runtime. */
export const kotlinGrammar = (): string => resolve("@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm");

/** Copies tree-sitter and the grammars that are used to where the bundled mutator looks. Gives the files that it copied. */
export function copyGrammars(outDir: string): string[] {
  const runtime = resolve("@vscode/tree-sitter-wasm");
  const beside = (name: string): string => path.join(path.dirname(runtime), name);
  const grammars = LANGUAGES.map(({ grammar }) =>
    grammar === "kotlin" ? kotlinGrammar() : beside(`tree-sitter-${grammar}.wasm`),
  );
  const files = [beside("tree-sitter.wasm"), ...new Set(grammars)];
  const folder = path.join(outDir, "grammars");
  mkdirSync(folder, { recursive: true });
  // It is CommonJS, and finds its WebAssembly by its own path, so it is not bundled.
  copyFileSync(runtime, path.join(folder, "tree-sitter.cjs"));
  for (const file of files) copyFileSync(file, path.join(folder, path.basename(file)));
  return [runtime, ...files];
}
