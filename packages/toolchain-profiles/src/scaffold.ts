import type { Profile } from "./profile.js";

/** What every scaffold calls its project. */
const PLACEHOLDER = "app";

/**
 * Names that some stack cannot give a project, or that would hide one of its own packages: Rust's keywords and crates,
 * Go's standard library, and the test runners.
 */
const TAKEN = new Set(
  `abstract alloc as async await become box break build const continue core crate deps do dyn else enum examples extern false
  final fn for gen if impl in incremental let loop macro match mod move mut override priv proc-macro pub ref return self static std struct super
  test trait true try type typeof unsafe unsized use virtual where while yield
  all archive bufio builtin bytes cmd cmp compress container context crypto database debug embed encoding errors expvar flag fmt go hash
  html image index internal io iter log main maps math mime net os path plugin reflect regexp runtime slices sort strconv strings sync
  syscall testing text time tool unicode unique vendor work
  jest node-modules pytest tsx typescript vitest`.split(/\s+/),
);

/** A profile's scaffold, for a project with a name from `projectName`. */
export function scaffoldOf({ scaffold }: Profile, name: string = PLACEHOLDER): Record<string, string> {
  return Object.fromEntries(
    Object.entries(scaffold).map(([file, text]) => [
      file,
      // Rust's code cannot spell a hyphen.
      text.replace(/\bapp\b/g, file.endsWith(".rs") ? name.replaceAll("-", "_") : name),
    ]),
  );
}

/** A name that every stack takes, from the first of some wishes that gives one, such as a folder's name and a title. */
export function projectName(wishes: readonly string[]): string {
  const name = wishes
    .map((wish) =>
      wish
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .slice(0, 60)
        .replace(/^-|-$/g, ""),
    )
    .find((slug) => slug !== "" && slug !== PLACEHOLDER);
  if (name === undefined) return PLACEHOLDER;
  if (/^\d/.test(name)) return `project-${name}`;
  return TAKEN.has(name) ? `${name}-project` : name;
}
