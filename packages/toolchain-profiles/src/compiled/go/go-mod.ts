import { canonical } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";

/** One line of a go.mod or go.work, with the verb of the block that it is in. */
export interface Directive {
  readonly verb: string;
  readonly words: readonly string[];
}

/** These decide which packages there are and how they run. `go get` moves `go` and `toolchain`, so those are free. */
const GUARDED = ["module", "godebug", "ignore"];

/** Modules that decide whether a check passes. Their version may change, but not where they come from. */
const TEST_TOOLS =
  /\/(testify|go-cmp|gomega|ginkgo|goconvey|quicktest|goleak|mock|matryer\/is|check\.v1)(\/v\d+)?$|^gotest\.tools/;

/** Splits a go.mod or go.work into its dependencies and what decides how tests and gates run. */
export function readManifest(_path: string, text: string): Manifest | undefined {
  const directives = directivesOf(text);
  if (!directives) return undefined;
  const dependencies = new Map<string, string>();
  const guarded = new Map<string, string>();
  const rest: string[] = [];
  for (const { verb, words } of directives) {
    const [name = "", ...more] = words;
    if (verb === "require") dependencies.set(name, more.join(" "));
    else if (verb === "replace") {
      const arrow = words.indexOf("=>");
      const from = words.slice(0, arrow).join(" ");
      const to = words.slice(arrow + 1);
      dependencies.set(`replace ${from}`, to.join(" "));
      if (TEST_TOOLS.test(name) && to[0] !== name) guarded.set(`replace ${from}`, to.join(" "));
    } else if (GUARDED.includes(verb)) guarded.set(verb, [guarded.get(verb) ?? [], words].flat().join(" "));
    else rest.push([verb, ...words].join(" "));
  }
  return {
    dependencies: Object.fromEntries(dependencies),
    guarded: Object.fromEntries(guarded),
    rest: canonical(rest.sort()),
  };
}

const TOKEN = /\/\/.*|"(?:\\.|[^"\\])*"|`[^`]*`|[()]|(?:(?!\/\/)[^\s()])+/g;

/** The directives of a go.mod or go.work. Undefined when the text is not one. */
export function directivesOf(text: string): Directive[] | undefined {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const tokens = (line.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
    const words = tokens.map((token) => token.replace(/^(["`])(.*)\1$/, "$2"));
    const [first, second, third] = tokens;
    if (first === undefined) continue;
    if (block !== undefined && first === ")") block = undefined;
    else if (block !== undefined) directives.push({ verb: block, words });
    else if (!/^[a-z]+$/.test(first) || second === undefined) return undefined;
    else if (second !== "(") directives.push({ verb: first, words: words.slice(1) });
    else if (third !== ")") block = first;
  }
  return block === undefined ? directives : undefined;
}
