import type { Listing } from "../../listing.js";
import { baseName, join } from "../../repo-path.js";

/** The files in a folder that have such a name, with their texts. */
export const textsIn = (listing: Listing, folder: string, name: RegExp): [string, string][] =>
  [...listing.texts].filter(([file]) => name.test(baseName(file)) && join(file, "..") === folder);

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60`;

/** A config is a program and is not run here. This gives the plain strings that it lists under any of the keys. */
export function stringsUnder(text: string, keys: string): string[] {
  const value = String.raw`\[(?:${STRING}|[^\]"'\x60])*|(?:[\w.]+\([^()"'\x60]*)?(?:${STRING})`;
  const found = withoutComments(text).matchAll(new RegExp(String.raw`\b(?:${keys})["']?\s*:\s*(${value})`, "g"));
  return [...found].flatMap(([, each = ""]) => stringsIn(each));
}

/** Every plain string in a config. */
export const stringsIn = (text: string): string[] =>
  [...withoutComments(text).matchAll(new RegExp(STRING, "g"))].map(([each]) =>
    each.slice(1, -1).replace(/\\(.)/g, "$1"),
  );

/** A config without the objects under any of the keys, whose own keys could be mistaken for the runner's. */
export const withoutSections = (text: string, keys: string): string =>
  text.replace(new RegExp(String.raw`\b(?:${keys})["']?\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`, "g"), "");

const withoutComments = (text: string): string =>
  text.replace(new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`, "g"), "$1");
