import { folderOf, join } from "../../repo-path.js";
import { inCheckout } from "../../reports/message.js";

/** A test's file and name. */
export interface TestId {
  readonly file: string;
  readonly name: string;
}

/** A test in a library or a program belongs to the file of its module, by Rust's rules for finding one. */
export function unitTestId(name: string, root: string, isSource: (path: string) => boolean): TestId {
  let file = root;
  let folder = folderOf(root);
  for (const module of name.split("::").slice(0, -1)) {
    folder = join(folder, module.replace(/^r#/, ""));
    file = [`${folder}.rs`, `${folder}/mod.rs`].find(isSource) ?? file;
  }
  return { file, name: name.replaceAll("::", " › ") };
}

/** A doc test is known by the item that it documents. Its line only orders it among that item's others. */
export function docTestId(name: string, checkout: string, workspace: string): TestId & { line: number } {
  const [, path = "", item = "", line] = /^(.*?) - (.*?) ?\(line (\d+)\)$/.exec(name) ?? [];
  const file = join(inCheckout(path, checkout) ?? join(workspace, path));
  return { file, name: item === "" ? "doc test" : `doc test of ${item}`, line: Number(line) };
}
