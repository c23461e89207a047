// Its makers' package builds native code when it is installed. So the library carries the one file that it needs.
import { copyFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { kotlinGrammar } from "./bundled-grammars.js";

mkdirSync("dist/grammars", { recursive: true });
copyFileSync(kotlinGrammar(), "dist/grammars/tree-sitter-kotlin.wasm");
copyFileSync(path.join(path.dirname(kotlinGrammar()), "LICENSE"), "dist/grammars/tree-sitter-kotlin.LICENSE");
