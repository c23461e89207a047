import type { Node } from "@babel/types";
import type { Listing } from "../../listing.js";
import { parseYaml } from "../../parsed-data.js";
import { baseName, join } from "../../repo-path.js";
import { packageAt } from "../workspace/package-json.js";
import { nameOf, nodesIn, parseSource } from "./parse-source.js";
import { possibleStrings, scopeOf } from "./possible-strings.js";

/** A runner's config. It may be a program, and is never run here. One that does not parse sets nothing. */
export interface Config {
  /** From the repository root. */
  readonly file: string;
  /** Each key that it sets, at any depth, in the order of the text. */
  readonly settings: readonly { readonly key: string; readonly strings: () => string[] }[];
  /** The strings in all of its lists. */
  readonly listed: () => string[];
}

/** Where a runner keeps its settings. */
export interface ConfigKind {
  /** Fits the name of a config. */
  readonly name: RegExp;
  /** The key in package.json that may hold one. */
  readonly manifestKey?: string;
  /** Sections that belong to other tools, whose keys could be mistaken for the runner's. */
  readonly foreign?: readonly string[];
}

/** The configs of one kind in a folder. */
export function configsOf(listing: Listing, folder: string, { name, manifestKey, foreign = [] }: ConfigKind): Config[] {
  const files = [...listing.texts]
    .filter(([file]) => name.test(baseName(file)) && join(file, "..") === folder)
    .map(([file, text]) => configFrom(file, treeOf(file, text), foreign));
  const embedded = manifestKey === undefined ? undefined : packageAt(listing, folder).json[manifestKey];
  if (embedded === undefined) return files;
  return [...files, configFrom(join(folder, "package.json"), treeOfData(JSON.stringify(embedded)), foreign)];
}

/** The strings that configs give to any of the keys. */
export const stringsUnder = (configs: readonly Config[], ...keys: readonly string[]): string[] =>
  configs.flatMap(({ settings }) => settings.filter(({ key }) => keys.includes(key)).flatMap((each) => each.strings()));

/** Whether any of the configs sets a key, to whatever value. */
export const sets = (configs: readonly Config[], key: string): boolean =>
  configs.some(({ settings }) => settings.some((each) => each.key === key));

function treeOf(file: string, text: string): Node | undefined {
  if (/\.[cm]?[jt]s$/.test(file)) return parseSource(file, text);
  return treeOfData(/\.jsonc?$/.test(file) ? text : JSON.stringify(parseYaml(text) ?? null));
}

/** JSON, with comments or without, is an expression. */
const treeOfData = (json: string): Node | undefined => parseSource("data.js", `(${json}\n)`);

function configFrom(file: string, tree: Node | undefined, foreign: readonly string[]): Config {
  if (!tree) return { file, settings: [], listed: () => [] };
  const scope = scopeOf(tree);
  const isForeign = (node: Node): boolean =>
    foreign.includes(node.type === "VariableDeclarator" ? nameOf(node.id) : (settingIn(node)?.key ?? ""));
  const nodes = nodesIn(tree, isForeign);
  const stringsIn = (values: readonly Node[]) => values.flatMap((value) => possibleStrings(value, scope));
  return {
    file,
    settings: nodes
      .flatMap((node) => settingIn(node) ?? [])
      .map(({ key, values }) => ({ key, strings: () => stringsIn(values) })),
    listed: () => stringsIn(nodes.filter((node) => node.type === "ArrayExpression")),
  };
}

/** A key is set by `key: value`, `config.key = value` or `key.push(value)`. */
function settingIn(node: Node): { key: string; values: readonly Node[] } | undefined {
  if (node.type === "ObjectProperty") return { key: nameOf(node.key), values: [node.value] };
  if (node.type === "AssignmentExpression") return { key: nameOf(node.left), values: [node.right] };
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const adds = /^(push|unshift)$/.test(nameOf(node.callee));
  return adds ? { key: nameOf(node.callee.object), values: node.arguments } : undefined;
}
