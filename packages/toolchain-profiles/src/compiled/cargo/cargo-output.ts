import { parseObject, tableAt, textOf } from "../../parsed-data.js";
import { baseName } from "../../repo-path.js";

/** What one `cargo test --message-format=json` printed, on both streams. Paths are absolute. */
export interface CargoOutput {
  /** Undefined where cargo gave up before it built anything. */
  readonly built: boolean | undefined;
  /** The compiler's errors, each with the root file of what it was compiling. */
  readonly errors: readonly { readonly root: string; readonly text: string }[];
  /** What cargo itself said while it built, less its progress. */
  readonly said: string;
  readonly sections: readonly Section[];
}

/** What one test binary printed, or one crate's doc tests. */
export interface Section {
  readonly root: string;
  readonly isDoc: boolean;
  readonly text: string;
}

/** A binary that died may have left its last line open, so a heading need not start one. */
const HEADING = / {5}Running .*\((.+)\)\n| {3}Doc-tests (\S+)\n/g;

/** Splits cargo's output into the build, which is JSON, and the text of each binary that it then ran. */
export function readCargoOutput(text: string): CargoOutput {
  const finished = /^\{"reason":"build-finished","success":(true|false)\}$/m.exec(text);
  const lines = text.slice(0, finished?.index).split("\n");
  const messages = lines
    .filter((line) => line.startsWith("{"))
    .map(parseObject)
    .filter((each) => each !== undefined);
  const binaries = new Map<string, string>();
  const libraries = new Map<string, string>();
  const errors: { root: string; text: string }[] = [];
  for (const each of messages) {
    const target = tableAt(each, "target");
    const message = tableAt(each, "message");
    const root = textOf(target.src_path);
    if (textOf(message.level).startsWith("error")) errors.push({ root, text: textOf(message.rendered) });
    if (tableAt(each, "profile").test === true) binaries.set(baseName(textOf(each.executable)), root);
    if (target.doctest === true && textOf(each.package_id).includes("path+"))
      libraries.set(textOf(target.name).replaceAll("-", "_"), root);
  }

  const ran = finished ? text.slice(finished.index) : "";
  // A test may run cargo itself. Only a heading for something that this build made starts a section.
  const headings = [...ran.matchAll(HEADING)].flatMap(({ 0: heading, 1: program, 2: library = "", index }) => {
    const root = program === undefined ? libraries.get(library.replaceAll("-", "_")) : binaries.get(baseName(program));
    return root === undefined ? [] : [{ root, isDoc: program === undefined, index, start: index + heading.length }];
  });
  return {
    built: finished ? finished[1] === "true" : undefined,
    errors,
    said: `${lines.join("\n")}\n${ran.slice(0, headings[0]?.index)}`
      .replace(/^(\{"reason".*| +(Compiling|Download|Blocking|Finished|Executable).*)$\n?/gm, "")
      .trim(),
    sections: headings.map(({ root, isDoc, start }, at) => ({
      root,
      isDoc,
      text: ran.slice(start, headings[at + 1]?.index),
    })),
  };
}
