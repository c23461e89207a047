import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { LANGUAGES } from "../../packages/mutation/src/file-kinds.js";

/** Copies tree-sitter and the grammars that are used to where the bundled mutator looks. Gives the files that it copied. */
export function copyGrammars(outDir: string): string[] {
  const runtime = createRequire(path.resolve("../../packages/mutation/package.json")).resolve(
    "@vscode/tree-sitter-wasm",
  );
  const folder = path.join(outDir, "grammars");
  const names = ["tree-sitter.wasm", ...new Set(LANGUAGES.map(({ grammar }) => `tree-sitter-${grammar}.wasm`))];
  mkdirSync(folder, { recursive: true });
  // It is CommonJS, and finds its WebAssembly by its own path, so it is not bundled.
  copyFileSync(runtime, path.join(folder, "tree-sitter.cjs"));
  const files = names.map((name) => path.join(path.dirname(runtime), name));
  for (const file of files) copyFileSync(file, path.join(folder, path.basename(file)));
  return [runtime, ...files];
}
