import type { NewTest, ProjectContext } from "../../profile.js";
import { freePath } from "../../recipe/new-test.js";
import { baseName, folderNear, folderOf, isInside, join, relative } from "../../repo-path.js";
import { isPassedOver, moduleOf, modulesOf } from "./modules.js";

const USUAL_PLATFORMS = ["linux", "darwin", "amd64", "arm64"];
const OTHER_PLATFORMS = [
  "aix android dragonfly freebsd hurd illumos ios js nacl netbsd openbsd plan9 solaris wasip1 windows zos",
  "386 amd64p32 arm armbe arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le",
  "ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm",
].flatMap((names) => names.split(" "));

/** Why `go test ./...` could never run this path. */
export function targetProblem({ root }: ProjectContext, target: string): string | undefined {
  if (!isInside(root, join(target))) return `${target} is outside the project in ${root}.`;
  if (!target.endsWith("_test.go"))
    return `${target} is not a Go test file. Name one beside the code that it tests, such as dates/parse_test.go.`;
  if (isPassedOver(relative(root, join(target))))
    return `Go ignores ${target}: no part of its path may be testdata or vendor, or start with "." or "_".`;
  const platform = /_([^_]+)_test\.go$/.exec(baseName(target))?.[1] ?? "";
  if (!OTHER_PLATFORMS.includes(platform)) return undefined;
  return `Go builds ${target} only for ${platform}, because of how its name ends. Put another word before "_test.go".`;
}

/** A new test sits in the package that the work writes. An epic's joins the project's integration tests, if it has any. */
export function targetFor(context: ProjectContext, { name, kind, near }: NewTest): string {
  const { listing, root } = context;
  const modules = modulesOf(context);
  const isSeen = (path: string): boolean => isInside(root, path) && !isPassedOver(relative(root, path));
  const written = near.map((path) => join(path)).filter(isSeen);
  const code = written.find((path) => path.endsWith(".go")) ?? written.find((path) => folderNear(path) === path);
  const fallback = modules.find(({ folder }) => isInside(root, folder) && !moduleOf(modules, root))?.folder ?? root;
  const beside = code === undefined ? fallback : folderNear(code);
  const apart = listing.files
    .filter((file) => kind === "integration-test" && file.endsWith("_test.go") && isSeen(file))
    .map(folderOf)
    .find(
      (folder) =>
        /^(tests?|e2e|integration)$/.test(baseName(folder)) && moduleOf(modules, folder) === moduleOf(modules, beside),
    );
  return freePath(listing, name, (words) => {
    const namesPlatform = words.length > 1 && [...USUAL_PLATFORMS, ...OTHER_PLATFORMS].includes(words.at(-1) ?? "");
    const needsKind = namesPlatform || (kind === "integration-test" && apart === undefined);
    return join(apart ?? beside, [...words, ...(needsKind ? [kind.replace("-test", "")] : []), "test.go"].join("_"));
  });
}
