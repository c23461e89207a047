import { type Language, languageOf } from "../code/language.js";
import { scan, type Scanned } from "../code/scan.js";

/** A file that has been read, with the parts of its path. */
export interface SourceFile extends Scanned {
  readonly path: string;
  readonly text: string;
  /** With no slash at its end, and empty at the root. */
  readonly folder: string;
  readonly name: string;
  /** What other files call it: its name with no ending or, for a folder's index, the folder's. */
  readonly stem: string;
  /** Its path as a module: with no ending or, for a folder's index, the folder's. */
  readonly module: string;
  readonly language: Language | undefined;
}

export const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const moduleOf = (path: string): string =>
  path.replace(/\.(?:[cm]?[jt]sx?|\w+(?<!\.(?:test|spec)))$/, "").replace(/(?:^|\/)(?:index|__init__|mod)$/, "");

/** A file that is scanned only when that is first needed. Most of those that a search finds never are. */
export function sourceFile(path: string, saved: string): SourceFile {
  const text = saved.replace(/^\uFEFF/, "");
  const language = languageOf(path);
  let scanned: Scanned | undefined;
  const parts = (): Scanned =>
    (scanned ??= language ? scan(text, language) : { bare: text, code: text, comments: [], strings: [] });
  const name = lastPart(path);
  const module = moduleOf(path);
  return {
    path,
    text,
    folder: path.slice(0, -name.length).replace(/\/$/, ""),
    name,
    module,
    stem: lastPart(module) || name.replace(/\..*/, ""),
    language,
    get bare() {
      return parts().bare;
    },
    get code() {
      return parts().code;
    },
    get comments() {
      return parts().comments;
    },
    get strings() {
      return parts().strings;
    },
  };
}

/** Where a relative path leads from a folder. */
export function resolveFrom(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
