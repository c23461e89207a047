/** A family of languages whose comments, strings and imports are written alike. */
export type Language =
  "javascript" | "python" | "go" | "rust" | "jvm" | "dotnet" | "c" | "ruby" | "php" | "shell" | "css";

const ENDINGS: Readonly<Record<Language, string>> = {
  javascript: "js cjs mjs jsx ts cts mts tsx vue svelte astro",
  python: "py pyi",
  go: "go",
  rust: "rs",
  jvm: "java kt kts scala groovy",
  dotnet: "cs",
  c: "c cc cpp cxx h hh hpp hxx",
  ruby: "rb rake",
  php: "php",
  shell: "sh bash",
  css: "css scss less",
};

const BY_ENDING = new Map(
  Object.entries(ENDINGS).flatMap(([language, endings]) =>
    endings.split(" ").map((ending) => [ending, language as Language] as const),
  ),
);

/** The language of a file, by its name. Prose and data have none. */
export const languageOf = (path: string): Language | undefined =>
  BY_ENDING.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
