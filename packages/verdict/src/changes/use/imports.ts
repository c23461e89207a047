import { lastPart, moduleOf, resolveFrom, type SourceFile } from "./source-file.js";

const endsWith = (path: string, tail: string): boolean => tail !== "" && `/${path}`.endsWith(`/${tail}`);

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean) ?? "");

const DECLARATIONS: Partial<Record<string, RegExp>> = {
  go: /^(?:func|type|var|const) (\w+)/gm,
  jvm: /^(?:\w+ )*(?:class|interface|enum|record|object) (\w+)|^(?:\w+ )*fun (?:<.*?> )?(?:[\w<>?]+\.)?(\w+)/gm,
  dotnet: /\b(?:class|interface|struct|record) (\w+)|(\w+)(?:<[\w, ]+>)?\(this /g,
  php: /^(?:\w+ )*(?:class|trait|interface|function) (\w+)/gm,
};

/** The names by which other files can use a file without naming the file. */
function declaredIn({ language, code, stem }: SourceFile): string[] {
  if (language === "ruby") return [stem.replace(/(?:^|\W|_)+(\w?)/g, (_, first: string) => first.toUpperCase())];
  const pattern = DECLARATIONS[language ?? ""];
  return pattern ? captured(code, pattern).filter((name) => name !== "init" && name !== "_") : [];
}

/** Words of which any file that imports this one has at least one. */
export const wordsForImport = (file: SourceFile): string[] => [
  file.stem,
  ...declaredIn(file),
  ...(file.language === "go" && file.folder !== "" ? [`${lastPart(file.folder)}"`] : []),
];

/** Whether one file imports another, or uses what it declares. */
export function imports(user: SourceFile, file: SourceFile): boolean {
  if (user.language !== file.language) return user.bare.includes(file.name);
  switch (file.language) {
    case "javascript":
      return user.strings.some((text) => namesModule(user, text, file));
    case "python":
      return pythonModules(user).some((module) => module === file.module || isPythonPath(user, module, file));
    case "go":
      return user.folder === file.folder ? usesDeclared(user, file) : importsPackage(user, file);
    case "rust":
      return rustDeclarations(user, file).length > 0;
    case "ruby":
      return user.strings.some((text) => namesPath(user, text, file)) || usesDeclared(user, file);
    case "c":
      // A C file is reached through the header of its name.
      return captured(user.bare, /#\s*include\s*[<"]([^>"]+)/g).some((text) => lastPart(moduleOf(text)) === file.stem);
    default:
      return usesDeclared(user, file) || user.strings.some((text) => endsWith(text, file.name));
  }
}

/** Whether a Rust file has a module compiled only for its tests. */
export const importsForTests = (user: SourceFile, file: SourceFile): boolean =>
  file.language === "rust" &&
  user.language === "rust" &&
  rustDeclarations(user, file).every((attributes) => attributes.includes("cfg(test)"));

/** The attributes of each `mod` by which a Rust file takes another in. */
function rustDeclarations(user: SourceFile, file: SourceFile): string[] {
  const declarations = user.bare.matchAll(/((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?\bmod\s+(\w+)\s*;/g);
  return [...declarations]
    .filter(([, attributes = "", name = ""]) => {
      const path = /path\s*=\s*"([^"]+)"/.exec(attributes)?.[1];
      if (path !== undefined) return resolveFrom(user.folder, path) === file.path;
      return [user.folder, user.module].some((folder) => resolveFrom(folder, name) === file.module);
    })
    .map(([, attributes = ""]) => attributes);
}

function namesModule(user: SourceFile, text: string, file: SourceFile): boolean {
  const isFile = (path: string): boolean => path === file.module || moduleOf(path) === file.module;
  if (text.startsWith(".")) return isFile(resolveFrom(user.folder, text));
  if (!text.includes("/") || /\s/.test(text)) return false;
  // An alias such as `@/`, `~/`, `#lib/` or `<rootDir>/` stands for some folder.
  const tail = moduleOf(text.replace(/^[@~#$<][^/]*\//, ""));
  return endsWith(file.module, tail) || endsWith(file.module, moduleOf(text.slice(1)));
}

const namesPath = (user: SourceFile, text: string, file: SourceFile): boolean =>
  resolveFrom(user.folder, moduleOf(text)) === file.module ||
  (text.includes("/") && endsWith(file.module, moduleOf(text))) ||
  (text === file.stem && captured(user.bare, /\brequire[( ]\s*["']([^"']+)/g).includes(text));

/** Every module that a Python file may mean, as a path. Plugins and settings name modules in strings. */
function pythonModules({ code, strings, folder }: SourceFile): string[] {
  const asPath = (dotted: string): string => {
    const dots = /^\.*/.exec(dotted)?.[0].length ?? 0;
    const path = dotted.slice(dots).replaceAll(".", "/");
    return dots === 0 ? path : resolveFrom(folder, "../".repeat(dots - 1) + path);
  };
  const namesIn = (list: string): string[] => captured(list, /(?:^|[,(])\s*([\w.]+)/g);
  const taken = [...code.matchAll(/\bfrom\s+([\w.]+)\s+import\s+(\([^)]*|.*)/g)].flatMap(([, from = "", list = ""]) => [
    asPath(from),
    ...namesIn(list).map((name) => resolveFrom(asPath(from), name)),
  ]);
  const whole = captured(code, /^[ \t]*import\s+(.*)/gm).flatMap(namesIn);
  const named = strings.flatMap((text) => /^\w+(?:\.\w+)+/.exec(text)?.[0] ?? []);
  return [...taken, ...[...whole, ...named].map(asPath)];
}

/** A module of one word is the file only where Python would look: beside its user, or in a folder of sources. */
const isPythonPath = (user: SourceFile, module: string, file: SourceFile): boolean =>
  module.includes("/")
    ? endsWith(file.module, module)
    : [user.folder, "src", "lib"].some((folder) => resolveFrom(folder, module) === file.module);

const importsPackage = (user: SourceFile, { folder }: SourceFile): boolean =>
  user.strings.some(
    (text) => text.includes("/") && (endsWith(text, folder) || endsWith(text, folder.replace(/^[^/]+\/(?=.*\/)/, ""))),
  );

function usesDeclared(user: SourceFile, file: SourceFile): boolean {
  const names = declaredIn(file).filter((name) => name !== "");
  return names.length > 0 && new RegExp(`\\b(?:${names.join("|")})\\b`).test(user.code);
}
