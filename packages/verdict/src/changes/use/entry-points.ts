import { parseObject } from "@brunchkit/toolchain-profiles/internal";
import picomatch from "picomatch";
import { moduleOf, resolveFrom, type SourceFile } from "./source-file.js";

const ENTRY_FIELDS = ["main", "module", "browser", "bin", "exports"];

const stringsIn = (value: unknown): string[] =>
  typeof value === "string"
    ? [value]
    : value && typeof value === "object"
      ? Object.values(value).flatMap(stringsIn)
      : [];

/** An entry point names what is built, which has the path of its source but for the folders at the start. */
const unbuilt = (path: string): string => moduleOf(path.replace(/^(?:(?:src|dist|lib|build|out|esm|cjs)\/)+/, ""));

/** Whether a manifest offers a file to the project's users: as an export, a program or a plugin, or in a script that is not for tests. */
export function isEntryPoint(manifest: SourceFile, file: SourceFile): boolean {
  const inside = manifest.folder === "" ? "" : `${manifest.folder}/`;
  if (!file.path.startsWith(inside)) return false;
  const own = unbuilt(file.path.slice(inside.length));
  if (/^(?:package|deno)\.json$/.test(manifest.name)) {
    const fields = parseObject(manifest.bare) ?? {};
    if (file.path === `${inside}index.js`) return true;
    const scripts = Object.entries(fields["scripts"] ?? {}).filter(([name]) => !name.includes("test"));
    const isRun = scripts.some(([, line]) => String(line).includes(file.path.slice(inside.length)));
    return (
      isRun ||
      ENTRY_FIELDS.flatMap((field) => stringsIn(fields[field]))
        .map((entry) => unbuilt(resolveFrom("", entry)))
        .some((entry) => entry === own || (/\w.*\*/.test(entry) && picomatch.isMatch(own, entry, { bash: true })))
    );
  }
  const named = manifest.bare.matchAll(/=\s*["']?([\w.]+)(?::[\w.]+)?["']?,?\s*$/gm);
  return file.language === "python" && [...named].some(([, dotted = ""]) => dotted.replaceAll(".", "/") === own);
}
