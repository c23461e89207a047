import type { Gate, Invocation, ProjectContext } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { join, relative, upwards } from "../../repo-path.js";
import { assigned, wrapped } from "../../shell.js";
import { PART_FUNCTION } from "../script-report.js";
import { type Module, modulesOf } from "./modules.js";

/** A script that runs its command, and then puts these files back as they were. */
const keeping = (files: string): string => `${assigned({ files })}\n${PROGRAMS.goKeepFiles}`;

const VET_SCRIPT = [PART_FUNCTION, PROGRAMS.goRounds, PROGRAMS.goVet].join("\n");

/** Fills the module cache. `go mod download` also mends go.sum, which would let a commit pass that does not build. */
export function setup(context: ProjectContext): Invocation[] {
  const needy = modulesOf(context).filter(({ requires, vendored }) => requires && !vendored);
  return onePerBuild(needy).map(({ folder, workspace, env }) => {
    const tracksSums = workspace !== undefined && context.listing.files.includes(join(workspace, "go.work.sum"));
    const kept = `go.mod go.sum${tracksSums ? " go.work.sum" : ""}`;
    return wrapped(keeping(kept), { argv: ["go", "mod", "download"], cwd: workspace ?? folder, env });
  });
}

/** Writes go.sum again. Only lockfiles are taken from the result, so it must suit go.mod as that stands, tidy or not. */
export function relock(context: ProjectContext): Invocation[] {
  const modules = modulesOf(context).filter(({ requires }) => requires);
  return [
    ...modules.map(({ folder, env }) =>
      wrapped(keeping("go.mod"), { argv: ["go", "mod", "tidy", "-e"], cwd: folder, env }),
    ),
    ...onePerBuild(modules).flatMap(({ folder, workspace, vendored, env }) => {
      const vendor = ["go", workspace === undefined ? "mod" : "work", "vendor"];
      return [["go", "mod", "download"], ...(vendored ? [vendor] : [])].map((argv) => ({
        argv,
        cwd: workspace ?? folder,
        env,
      }));
    }),
  ];
}

const onePerBuild = (modules: readonly Module[]): Module[] => [
  ...new Map(
    modules.map((module) => [JSON.stringify([module.workspace ?? module.folder, module.env]), module]),
  ).values(),
];

/** Worktrees are linted side by side, and a list that is cut short could not be compared with the base's. */
const LINT = ["golangci-lint", "run", "--allow-parallel-runners", "--max-issues-per-linter=0", "--max-same-issues=0"];

/** `go vet` for each module, and golangci-lint for those that configure it. */
export function gates(context: ProjectContext): Gate[] {
  const lints = (folder: string): boolean =>
    ["yml", "yaml", "toml", "json"].some((ending) =>
      context.listing.files.includes(join(folder, `.golangci.${ending}`)),
    );
  const modules = modulesOf(context);
  return modules.flatMap(({ folder, pattern, env }) => {
    const where = modules.length > 1 && pattern === "./..." ? relative(context.root, folder) : "";
    const named = (name: string): string => (where === "" ? name : `${name} in ${where}`);
    return [
      { name: named("vet"), ...wrapped(VET_SCRIPT, { argv: ["go", "vet", pattern], cwd: folder, env }) },
      ...(upwards(folder).some(lints)
        ? [{ name: named("golangci-lint"), argv: [...LINT, pattern], cwd: folder, env }]
        : []),
    ];
  });
}

/** `go test` as people run it, for each module that has code. */
export const testCommand = (context: ProjectContext): Invocation[] =>
  modulesOf(context)
    .filter(({ hasCode }) => hasCode)
    .map(({ folder, pattern, env }) => ({ argv: ["go", "test", "-count=1", pattern], cwd: folder, env }));
