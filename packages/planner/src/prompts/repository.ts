import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Project } from "@brunchkit/toolchain-profiles/internal";
import picomatch from "picomatch/posix.js";
import { profilesToChoose, type Setting } from "../setting.js";
import { entryPoints } from "./entry-points.js";

const MAX_PACKAGES = 100;
const MAX_TESTS = 200;
const MAX_PACKAGES_BYTES = 40_000;

/** All that a planner is told of the repository: its stacks, and a bounded listing of its packages, their declared entry points and its test files. */
export function theRepository({ mode, listing, projects, profiles }: Setting): string {
  const filesOf = (kind: "manifests" | "testFiles"): string[] => [
    ...new Set(projects.flatMap((project) => listing.files.filter(within(project, kind)))),
  ];
  const packages = filesOf("manifests");
  const tests = filesOf("testFiles");
  const scaffold = projects.flatMap(({ profile }) => Object.keys(profile.scaffold));
  const isNew = mode === "greenfield" || packages.length + tests.length === 0;
  const choices = profilesToChoose({ profiles });
  const withEntryPoints = (file: string): string => {
    const declared = entryPoints(file, listing.texts.get(file) ?? "");
    return declared.length > 0 ? `${file} (${declared.join("; ")})` : file;
  };
  return paragraphs(
    "# The project",
    projects.length === 0
      ? `It is new. Choose its stack as \`profile\`, one of ${choices.join(", ")}. Brunch supplies that stack's manifest and test configuration.`
      : `Its stack:\n${data("stacks", bullets(projects.map(({ root, profile }) => `${profile.id}${root && `, in ${root}`}`)))}`,
    isNew && scaffold.length > 0 && `It is new, and Brunch starts it with ${scaffold.join(", ")}.`,
    !isNew &&
      "It exists, and you are not shown its source. Agents who can read it will build the slices, so say what to do and leave the details to them.",
    packages.length > 0 && data("packages", sample(packages, MAX_PACKAGES, withEntryPoints), MAX_PACKAGES_BYTES),
    tests.length > 0 && data("test files", sample(tests, MAX_TESTS)),
  );
}

function within({ root, profile }: Project, kind: "manifests" | "testFiles"): (file: string) => boolean {
  const matches = picomatch([...profile[kind]], { dot: true });
  const prefix = root && `${root}/`;
  return (file) => file.startsWith(prefix) && matches(file.slice(prefix.length));
}

/** Evenly spread, so that each part of a large repository shows. */
function sample(files: readonly string[], most: number, describe: (file: string) => string = String): string {
  const step = Math.ceil(files.length / most);
  const shown = files.filter((_, index) => index % step === 0).map((file) => describe(file));
  return [...shown, ...(step > 1 ? [`(${shown.length} of ${files.length})`] : [])].join("\n");
}
