import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { fileURLToPath } from "node:url";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import type { Language } from "./languages/language.js";
import type { Mutator } from "./mutant.js";
import { mutantsOf } from "./mutants-of.js";
import { readSyntax, type Syntax } from "./syntax.js";

/** Gives a mutator. It costs nothing until it is given a file, and each grammar is loaded once in a process. */
export const openMutator = (): Mutator => ({ mutantsOf: (source) => mutantsOf(source, parse) });

const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function parse({ grammar, relabel }: Language, text: string): Promise<Syntax | undefined> {
  // Grammars are linked into one WebAssembly memory, so each waits for those before it.
  const parser = parsers.get(grammar) ?? Promise.allSettled(parsers.values()).then(() => loadParser(grammar));
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (tree === null) throw new Error(`The ${grammar} parser has no grammar.`);
  const cursor = tree.walk();
  try {
    return readSyntax(cursor, text, relabel);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  const load = createRequire(import.meta.url);
  // A build puts beside this file what it does not depend on.
  const find = (carried: string, installed: string): string => {
    const file = fileURLToPath(new URL(`grammars/${carried}`, import.meta.url));
    return existsSync(file) ? file : load.resolve(installed);
  };
  const treeSitter = load(find("tree-sitter.cjs", "@vscode/tree-sitter-wasm")) as typeof TreeSitter;
  await treeSitter.Parser.init();
  const name = `tree-sitter-${grammar}.wasm`;
  const folder = grammar === "kotlin" ? "@tree-sitter-grammars/tree-sitter-kotlin" : "@vscode/tree-sitter-wasm/wasm";
  const language = await treeSitter.Language.load(readFileSync(find(name, `${folder}/${name}`)));
  return new treeSitter.Parser().setLanguage(language);
}
