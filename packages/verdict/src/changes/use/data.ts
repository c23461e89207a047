import { languageOf } from "../code/language.js";
import { lastPart, resolveFrom, type SourceFile } from "./source-file.js";

const PROSE = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:README|CHANGE(?:LOG|S)|HISTORY|NEWS|LICEN[CS]E|NOTICE|AUTHORS)[^/]*$/;
/** What is made for people, browsers, databases or tools. Tests read such a file in order to check it. */
const DELIVERED =
  /\.(?:html?|svg|png|jpe?g|gif|webp|ico|woff2?|sql|proto|graphql|prisma|toml|ini|cfg|conf|tf|in|[1-9])$|(?:^|\/)(?:[^./]+|\.[^/]*|(?:docker-)?compose\.[^/]*|(?:openapi|swagger)[^/]*|[^/]*[.-]?(?:schema|config|manifest)\.\w+)$|(?:^|\/)(?:\.[^/]+|docs?|public|static|assets|templates|migrations?|locales?|schemas?|config|examples?|src\/main)\//i;
const SAMPLES = /(?:^|[/._-])(?:fixtures?|goldens?|expected|snapshots?|baselines?|cases|test-?data|vectors)[/._-]/i;

export const isProse = (path: string): boolean => PROSE.test(path);

/** Whether a file is of a kind that tests take their inputs or expected results from. */
export const isData = (path: string): boolean =>
  languageOf(path) === undefined && (SAMPLES.test(path) || !(isProse(path) || DELIVERED.test(path)));

/** Words of which any file that reads this one has at least one. */
export const wordsForData = ({ name, stem, folder }: SourceFile): string[] => [
  name,
  `/${stem}"`,
  `/${stem}'`,
  ...(folder === "" ? [] : [...["/", '"', "'", "`"].map((end) => lastPart(folder) + end), "go:embed"]),
  ...patternsFor(name),
];

/** How a path that is made at run time may end, if it can be this file's. */
const patternsFor = (name: string): string[] =>
  ["*", "}", "%s", '"', "'"].map((hole) => hole + name.slice(Math.max(0, name.lastIndexOf("."))));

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
  // A directive in a comment, such as `go:embed`, takes files in too.
  const embeds = user.comments.flatMap(({ text }) => (text.startsWith("//go:embed") ? text.split(/\s+/) : []));
  const words = user.language ? [...user.strings, ...embeds] : user.bare.split(/[^\p{L}\d_./*-]+/u);
  const folder = lastPart(file.folder);
  if (
    user.language &&
    user.folder === file.folder &&
    patternsFor(file.name).some((pattern) => user.bare.includes(pattern))
  )
    return true;
  return words.some((text) => {
    if (text.split(/[\s/\\=:]/).includes(file.name)) return true;
    if (text.startsWith(".") && resolveFrom(user.folder, text) === file.module) return true;
    if (folder === "" || !text.includes(folder) || !(user.language || text.includes("/"))) return false;
    // To name another file of the folder is no use of this one.
    return partsOf([text.replace(/[^/]+\/[\w.-]+$/, "")]).has(folder);
  });
}
