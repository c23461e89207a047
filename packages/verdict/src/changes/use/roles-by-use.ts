import { languageOf } from "../code/language.js";
import type { Freeze, PathRole } from "../freeze.js";
import { isData, isProse, mightRead, reads, wordsForData } from "./data.js";
import { isEntryPoint } from "./entry-points.js";
import { imports, importsForTests, wordsForImport } from "./imports.js";
import type { SourceFile } from "./source-file.js";
import { assertionsOf } from "./test-libraries.js";

/** A commit, as far as it has been read. */
export interface UseQuestion {
  /** The paths to decide. */
  readonly paths: readonly string[];
  /** Roles by name. */
  readonly freeze: Freeze;
  /** Every path of the commit. */
  readonly files: readonly string[];
  /** `paths`; and once there has been a search, the manifests and every file that has a word in `searched`. */
  readonly read: ReadonlyMap<string, SourceFile>;
  readonly searched: ReadonlySet<string>;
  /** The files that the plan's slices write. */
  readonly declared: readonly string[];
}

/** The paths whose use gives them another role than their name. It is final once no more `words` are to be searched for. */
export interface RolesByUse {
  readonly roles: ReadonlyMap<string, PathRole>;
  readonly words: readonly string[];
}

/** Whether a path's use could give it another role than its name does. */
export const dependsOnUse = (path: string, { roleOf }: Freeze): boolean =>
  roleOf(path) === "source"
    ? languageOf(path) !== undefined || isData(path)
    : roleOf(path) === "test" && canBeProduct(path);

/** Whether what a file says can make it a user of another. Prose, data and lists such as `.gitignore` use nothing. */
export function canUse(path: string, { roleOf }: Freeze): boolean {
  if (languageOf(path) !== undefined) return true;
  if (isProse(path) || /(?:^|\/)\.[^/]*$/.test(path)) return false;
  return roleOf(path) === "source" ? !isData(path) : ["manifest", "config"].includes(roleOf(path));
}

/** Code under a test's name, but not in the repository's own folder of tests, and not named as the test of something. */
const canBeProduct = (path: string): boolean =>
  ["javascript", "python", "go"].includes(languageOf(path) ?? "") &&
  !/^(?:tests?|specs?|e2e)\/|(?:^|\/)__\w+__\/|[._-](?:test|spec)(?:-d)?\.\w+$/.test(path);

/** Programs that may borrow from the tests without being the product. */
const BESIDE_THE_PRODUCT =
  /(?:^|\/)(?:bench\w*|perf\w*|examples?|scripts?|tools?|docs?|fuzz|stories)\/|\.(?:bench|stories)\./;

/**
 * Finds the helpers and data that only tests use, and the product's code that is named like a test. It asks for only the
 * words that it needs, so most changes are settled with no search at all.
 */
export function rolesByUse(question: UseQuestion): RolesByUse {
  const { paths, freeze, files, read, searched, declared } = question;
  const words = new Set<string>();
  const isTest = ({ path }: SourceFile): boolean => ["test", "target"].includes(freeze.roleOf(path));
  const kindOf = (file: SourceFile): "test" | "general" | "data" | undefined =>
    file.language ? assertionsOf(file, file.language) : isData(file.path) ? "data" : undefined;
  const manifests = [...read.values()].filter(({ path }) => freeze.roleOf(path) === "manifest");
  const isOffered = (file: SourceFile): boolean => manifests.some((manifest) => isEntryPoint(manifest, file));

  const uses = (user: SourceFile, file: SourceFile): boolean => {
    const role = freeze.roleOf(user.path);
    if (file.language) return role !== "manifest" && imports(user, file);
    if (role === "config" && !user.language) return false;
    return isTest(user) || kindOf(user) === "test" ? reads(user, file, files) : mightRead(user, file);
  };

  /** One at a time, as the first user that is no test settles the question. */
  function* usersOf(file: SourceFile): Generator<SourceFile> {
    const own = (file.language ? wordsForImport(file) : wordsForData(file)).filter((word) => word !== "");
    const missing = own.filter((word) => !searched.has(word));
    for (const word of missing) words.add(word);
    if (missing.length > 0) return;
    for (const user of read.values()) {
      const mentions = user !== file && own.some((word) => user.text.includes(word));
      if (mentions && canUse(user.path, freeze) && uses(user, file)) yield user;
    }
  }

  /** `through` holds the files by way of which the question came, the first being the one that was asked about. */
  const onlyTestsUse = (file: SourceFile, through: readonly SourceFile[]): boolean => {
    const [first = file] = through;
    const isSure = kindOf(file) === "test" || kindOf(first) === "test";
    if (!isSure && (declared.includes(file.path) || !(kindOf(file) || (file !== first && onlyPassesOn(file)))))
      return false;
    if (isOffered(file)) return false;
    const isForTests = (user: SourceFile): boolean => {
      if (isTest(user) || importsForTests(user, file)) return true;
      // A runner's configuration names its set-up files. A bundler's names the product.
      if (freeze.roleOf(user.path) === "config") return isSure || /test|jest|mocha/.test(user.name);
      return through.length < MAX_DEPTH && onlyTestsUse(user, [...through, file]);
    };
    let isShared = false;
    for (const user of usersOf(file)) {
      if (through.includes(user)) continue;
      const isItsOwnTest = file.language && isTest(user) && subjectOf(user) === simple(file.stem);
      if (isItsOwnTest ? !isSure : !isForTests(user)) return false;
      isShared ||= !isItsOwnTest;
    }
    return isShared;
  };

  const isProduct = (file: SourceFile): boolean => {
    if (kindOf(file) !== undefined || /\b(?:describe|it|test)\(|^\s*def test_\w+\((?:self)?\)/m.test(file.code))
      return false;
    const importers = [...usersOf(file)].filter(
      (user) => user.language === file.language && freeze.roleOf(user.path) === "source",
    );
    return importers.some(
      (user) => !BESIDE_THE_PRODUCT.test(user.path) && !kindOf(user) && !onlyTestsUse(user, [file]),
    );
  };

  const roles = new Map<string, PathRole>();
  for (const file of paths.filter((path) => dependsOnUse(path, freeze)).flatMap((path) => read.get(path) ?? [])) {
    if (isTest(file) ? isProduct(file) : onlyTestsUse(file, [])) roles.set(file.path, isTest(file) ? "source" : "test");
  }
  return { roles, words: [...words] };
}

/** How many files may lie between a test and a helper. */
const MAX_DEPTH = 4;

/** An index that does nothing but export what it imports. */
const onlyPassesOn = ({ code, language }: SourceFile): boolean =>
  language === "javascript" &&
  code.replace(/\bexport\s*(?:type\s*)?(?:\*(?:\s*as\s+\w+)?|\{[^}]*\})\s*from\s*["'] *["'];?/g, "").trim() === "";

const simple = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** What a test is named after. */
const subjectOf = ({ name }: SourceFile): string =>
  simple(name.replace(/\.\w+$/, "").replace(/^test[_-]|[._-](?:tests?|spec)$|Tests?$/, ""));
