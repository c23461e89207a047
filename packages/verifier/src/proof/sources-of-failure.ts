import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import type { Problem } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { CommitView } from "../commit-view.js";

const MAX_DEPTH = 3;
const MAX_FILES = 200;

/** The code that a failure may come from: its own test, the files that its message names, and what those import. */
export function sourcesOfFailure(
  repository: Repository,
  { entries }: CommitView,
  { file, name, message }: Problem,
): Effect.Effect<string[], GitError> {
  return Effect.gen(function* () {
    const isFile = (each: string): boolean => entries.get(each)?.type === "file";
    const sources = new Map<string, string>();
    let wanted = [file, ...message.split(/[\s:()"',]+/)];
    for (let depth = 0; depth <= MAX_DEPTH; depth += 1) {
      const files = [...new Set(wanted)].filter((each) => isFile(each) && !sources.has(each)).slice(0, MAX_FILES);
      if (files.length === 0) break;
      const objectOf = (each: string): string => entries.get(each)?.object ?? "";
      const texts = yield* readBlobs(repository, files.map(objectOf));
      for (const each of files) {
        const text = texts.get(objectOf(each)) ?? "";
        sources.set(each, each === file && name !== undefined ? withoutOtherTests(text, name) : text);
      }
      wanted = files.flatMap((each) => mayImport(each, sources.get(each) ?? ""));
    }
    return [...sources.values()];
  });
}

const STARTS_A_TEST = /^(?=[ \t]*(?:(?:it|test)(?:\.\w+)?\(|(?:async )?def test|func Test|#\[test\]|@Test\b))/m;

/** The top of a test file, and the one test. A test whose name is made as it runs leaves the whole file. */
function withoutOtherTests(text: string, name: string): string {
  const title = (name.split(" › ").at(-1) ?? "").replace(/\[.*| #\d+$/, "");
  const [top = "", ...tests] = text.split(STARTS_A_TEST);
  const own = tests.filter((test) => test.includes(title));
  return own.length > 0 ? [top, ...own].join("") : text;
}

const RELATIVE_IMPORT = /\b(?:from|import|require(?:_relative)?)\s*\(?\s*["'](\.{1,2}\/|@\/|~\/)([^"']+)["']/g;
const PYTHON_IMPORT = /^\s*(?:from\s+(\.*)([\w.]*)\s+import\s+(\w+)|import\s+([\w.]+))/gm;
const ENDINGS = ["", ".ts", ".js", ".tsx", ".mjs", ".cjs", ".mts", ".rb", "/index.ts", "/index.js"];

/** The paths that a file's imports could stand for. */
function mayImport(file: string, text: string): string[] {
  const folder = path.posix.dirname(file);
  if (!file.endsWith(".py")) {
    return [...text.matchAll(RELATIVE_IMPORT)].flatMap(([, start = "", rest = ""]) => {
      const target = start.startsWith(".") ? path.posix.join(folder, start, rest) : `src/${rest}`;
      return [target, target.replace(/\.[cm]?js$/, "")].flatMap((stem) => ENDINGS.map((ending) => stem + ending));
    });
  }
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, dots = "", from, name = "", plain]) => {
    const module = (from ?? plain ?? "").replaceAll(".", "/");
    const roots = dots === "" ? ["", "src"] : [path.posix.join(folder, "../".repeat(dots.length - 1))];
    return roots
      .flatMap((root) => [path.posix.join(root, module), path.posix.join(root, module, name)])
      .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]);
  });
}
