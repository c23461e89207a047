import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import type { Mutator } from "./mutant.js";
import { mutantsOf } from "./mutants-of.js";
import { readSyntax, type Syntax } from "./syntax.js";

/** Gives a mutator. It costs nothing until it is given a file, and each grammar is loaded once in a process. */
export const openMutator = (): Mutator => ({ mutantsOf: (source) => mutantsOf(source, parse) });

const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function parse(grammar: string, text: string): Promise<Syntax | undefined> {
  // Grammars are linked into one WebAssembly memory, so each waits for those before it.
  const parser = parsers.get(grammar) ?? Promise.allSettled(parsers.values()).then(() => loadParser(grammar));
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (tree === null) throw new Error(`The ${grammar} parser has no grammar.`);
  const cursor = tree.walk();
  try {
    return readSyntax(cursor, text);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  const load = createRequire(import.meta.url);
  // A bundle has no dependencies, so its build puts these files beside it.
  const bundled = fileURLToPath(new URL("grammars/tree-sitter.cjs", import.meta.url));
  const runtime = existsSync(bundled) ? bundled : load.resolve("@vscode/tree-sitter-wasm");
  const { Language, Parser } = load(runtime) as typeof TreeSitter;
  await Parser.init();
  const wasm = readFileSync(path.join(path.dirname(runtime), `tree-sitter-${grammar}.wasm`));
  return new Parser().setLanguage(await Language.load(wasm));
}
