import type { NewTest } from "../../profile.js";
import { baseName } from "../../repo-path.js";
import { byFrequency, type Example } from "./examples.js";

/** What the name of a new test's file is drawn from. */
export interface NameSources {
  readonly examples: readonly Example[];
  /** The runner's globs. */
  readonly hints: readonly string[];
  /** The endings to try after the examples' own. */
  readonly endings: readonly string[];
  /** The file under test. */
  readonly subject: string | undefined;
  /** Where the test would go. */
  readonly folder: string;
}

/** Names for a new test's file, best first. */
export function namesLike({ name, kind }: NewTest, sources: NameSources): string[] {
  const seen = sources.examples.map(({ path }) => partsOf(baseName(path)));
  const [casing = "kebab"] = byFrequency(seen.flatMap(({ stem }) => casingOf(stem) ?? []));
  const stem = CASINGS[casing](name.match(/[\p{L}\p{N}]+/gu) ?? ["new"]);
  const hinted = sources.hints.flatMap((hint) => /\*([._-][\w-]+)\.[^/]*$/.exec(hint)?.slice(1) ?? []);
  const forms = new Set([
    ...byFrequency(seen.map(({ form }) => form)),
    ...[".test", ".spec", "_test", ...hinted].map((mark) => `*${mark}`),
  ]);
  // A test holds JSX only if its subject does.
  const jsx = /\.[jt]sx$/.test(sources.subject ?? "");
  const endings = [...byFrequency(seen.map(({ ending }) => ending.replace(/x$/, ""))), ...sources.endings].flatMap(
    (ending) => (jsx && /^[jt]s$/.test(ending) ? [`${ending}x`, ending] : [ending]),
  );
  const labelled = kind === "integration-test" && !/integration/.test(`${sources.folder}/${name}`);
  return [...forms].flatMap((form) => {
    const label = labelled && !form.includes("integration") ? `${form.includes("_") ? "_" : "."}integration` : "";
    return [...new Set(endings)].map((ending) => `${form.replace("*", stem + label)}.${ending}`);
  });
}

/** Takes "parse-dates.test.ts" apart into the stem "parse-dates", the form "*.test" and the ending "ts". */
function partsOf(file: string): { stem: string; form: string; ending: string } {
  const [, prefix = "", stem = "", mark = "", ending = ""] =
    /^(test[-_](?!.*[._-](?:test|spec)\.))?(.*?)([._-](?:test|spec)|\.[a-z]+)?\.(\w+)$/.exec(file) ?? [];
  return { stem: stem.replace(/[._]integration$|\..*/, ""), form: `${prefix}*${mark}`, ending };
}

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const CASINGS = {
  kebab: (words: readonly string[]) => words.join("-"),
  snake: (words: readonly string[]) => words.join("_"),
  camel: ([first = "", ...rest]: readonly string[]) => first + rest.map(capital).join(""),
  pascal: (words: readonly string[]) => words.map(capital).join(""),
};

/** A name of one small word shows nothing. */
function casingOf(stem: string): keyof typeof CASINGS | undefined {
  if (stem.includes("-")) return "kebab";
  if (stem.includes("_")) return "snake";
  if (/^[A-Z]/.test(stem)) return "pascal";
  return /[A-Z]/.test(stem) ? "camel" : undefined;
}
