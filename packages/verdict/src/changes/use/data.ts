import { lastPart, resolveFrom, type SourceFile } from "./source-file.js";
import { languageOf } from "../code/language.js";

const PROSE = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:README|CHANGE(?:LOG|S)|HISTORY|NEWS|LICEN[CS]E|NOTICE|AUTHORS)[^/]*$/;
/** What is made for people, browsers, databases or tools. Tests read such a file in order to check it. */
const DELIVERED =
  /\.(?:html?|svg|sql|proto|graphql|prisma|toml|ini|cfg|conf|tf|in|[1-9])$|(?:^|\/)(?:[^./]+|\.[^/]*|(?:docker-)?compose\.[^/]*|(?:openapi|swagger)[^/]*|[^/]*[.-]?(?:schema|config|manifest)\.\w+)$|(?:^|\/)(?:\.[^/]+|docs?|public|static|assets|templates|migrations?|locales?|schemas?|config|examples?)\//i;
const SAMPLES = /(?:^|[/._-])(?:fixtures?|goldens?|expected|snapshots?|baselines?|cases|test-?data|vectors)[/._-]/i;

export const isProse = (path: string): boolean => PROSE.test(path);

/** Whether a file is of a kind that tests take their inputs or expected results from. */
export const isData = (path: string): boolean =>
  languageOf(path) === undefined && (SAMPLES.test(path) || !(isProse(path) || DELIVERED.test(path)));

/** Words of which any file that reads this one has at least one. */
export const wordsForData = ({ name, stem, folder }: SourceFile): string[] =>
  [name, `${stem}"`, `${stem}'`, lastPart(folder)].filter((word) => word.length > 1);

const partsOf = (texts: readonly string[]): Set<string> => new Set(texts.flatMap((text) => text.split(/[/\\]/)));

/** Whether a test names a data file, whole or in parts, or names a folder of data that it is in. */
export function reads(test: SourceFile, file: SourceFile, files: readonly string[]): boolean {
  const parts = partsOf(test.strings);
  const isNear = file.folder === "" || file.folder === test.folder || parts.has(lastPart(file.folder));
  if (parts.has(file.name) && isNear) return true;
  if (file.folder === "" || !parts.has(lastPart(file.folder))) return false;
  const namesFolder = test.strings.some((text) => {
    const fixed = text.replace(/[^/]*[*{%].*/, "");
    return [test.folder, "", `${test.folder}/..`].some((from) => resolveFrom(from, fixed) === file.folder);
  });
  return namesFolder && !files.some((path) => path.startsWith(`${file.folder}/`) && languageOf(path));
}

/** Whether a file that is no test might read a data file. A product builds its paths in many ways, so a hint is enough. */
export function mightRead(user: SourceFile, file: SourceFile): boolean {
  const folder = lastPart(file.folder);
  if (user.bare.includes(file.name)) return true;
  // A directive in a comment, such as `go:embed`, takes files in too.
  const embeds = user.comments.flatMap(({ text }) => (text.startsWith("//go:embed") ? text.split(/\s+/) : []));
  const words = user.language ? [...user.strings, ...embeds] : (user.bare.match(/[\w.-]*\/[\w./*-]*/g) ?? []);
  const parts = partsOf(words);
  if (parts.has(file.name) || parts.has(file.stem)) return true;
  // An import of the code that lies beside it is no use of the folder.
  return folder !== "" && words.some((text) => partsOf([text.replace(/[^/]+\/[\w.-]+$/, "")]).has(folder));
}
