/** A list that is written out in a setup.py. */
export interface RequirementList {
  readonly kind: "main" | "extra" | "tool";
  readonly set: string;
  readonly texts: readonly string[];
}

const STRING = String.raw`"[^"\\\n]*"|'[^'\\\n]*'`;
const COMMENT = String.raw`#[^\n]*\n`;
/** A list of plain strings, in which nothing can run. */
const LIST = String.raw`\[(?:${STRING}|${COMMENT}|[\s,])*\]`;

const stringsOf = (list: string): string[] =>
  [...list.matchAll(new RegExp(`${STRING}|${COMMENT}`, "g"))]
    .filter(([token]) => !token.startsWith("#"))
    .map(([token]) => token.slice(1, -1));

/** The requirements that a setup.py gives as literals. It is never run, so those that it computes are not seen. */
export function setupPyRequirements(text: string): RequirementList[] {
  const keyword = (name: string) =>
    stringsOf(new RegExp(String.raw`\b${name}\s*=\s*(${LIST})`, "i").exec(text)?.[1] ?? "");
  const extras = /\bextras_require\s*=\s*(?:\{|dict\()([^}]*)/i.exec(text)?.[1] ?? "";
  const entries = extras.matchAll(new RegExp(String.raw`["']([\w-]+)["']\s*:\s*(${LIST})?`, "g"));
  return [
    { kind: "main", set: "", texts: keyword("install_requires") },
    { kind: "tool", set: "test", texts: keyword("tests_require") },
    ...[...entries].map(([, set = "", list = ""]) => ({ kind: "extra" as const, set, texts: stringsOf(list) })),
  ];
}

/** What a setup.py does: its text less its version and its lists of strings, unless those name a pytest plugin. */
export const setupPyCode = (text: string): string =>
  text
    .replace(new RegExp(`(pytest11\\W*?)?${LIST}`, "g"), (list, plugin?: string) => (plugin ? list : "[]"))
    .replace(new RegExp(String.raw`\b(?:install_requires\s*=\s*\[\]|version\s*=\s*(?:${STRING}))\s*,?`, "g"), "")
    .replace(/,?\s*\)/g, ")")
    .replace(/([(,])\s+/g, "$1")
    .concat(text.includes("pytest11") ? " # pytest11" : "");
