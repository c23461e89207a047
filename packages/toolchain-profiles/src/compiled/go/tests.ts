import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, folderOf, relative } from "../../repo-path.js";
import { scratchName } from "../../scratch-folder.js";
import { assigned, wrapped } from "../../shell.js";
import { PART_FUNCTION, unbuiltTarget } from "../script-report.js";
import { LOCAL_TOOLCHAIN, type Module, moduleOf, modulesOf } from "./modules.js";
import { declaredTests, readGoReport } from "./report.js";

/** The whole suite is one run for each module. A target gets a run of its own, of only the tests that it declares. */
export function tests(
  context: ProjectContext,
  selection: readonly string[] | "all",
  scratch: string,
): TestInvocation[] {
  const modules = modulesOf(context);
  if (selection === "all")
    return modules.filter(({ hasCode }) => hasCode).map((module) => invocation(context, module, scratch));
  return [...new Set(selection)]
    .filter((file) => file.endsWith("_test.go") && context.listing.texts.has(file))
    .map((file) => {
      const module = moduleOf(modules, file);
      if (module) return invocation(context, module, scratch, file);
      const parse = wrapped('PATH=$(go env GOROOT)/bin:$PATH; exec "$@"', {
        argv: ["gofmt", "-e", "-l", absolute(context.checkout, file)],
        cwd: context.root,
        env: LOCAL_TOOLCHAIN,
      });
      const reason = `${file} is in no module: there is no go.mod above it.`;
      return unbuiltTarget(context, { file, reason, parse });
    });
}

/** Go runs packages, and not files. */
export function targetCommand(context: ProjectContext, target: string): Invocation {
  const cwd = moduleOf(modulesOf(context), target)?.folder ?? context.root;
  return { argv: ["go", "test", "-count=1", `./${relative(cwd, folderOf(target))}`], cwd };
}

function invocation(context: ProjectContext, module: Module, scratch: string, target?: string): TestInvocation {
  const { folder: cwd, vendored, env } = module;
  const pattern = target === undefined ? module.pattern : `./${relative(cwd, folderOf(target))}`;
  const run = target === undefined ? "" : `^(${declaredTests(context.listing.texts.get(target) ?? "").join("|")})$`;
  const report = `${scratchName(scratch, "go-test", [cwd, pattern, target])}.txt`;
  const settings = assigned({ report, run, flags: vendored ? "-mod=vendor" : "-mod=readonly" });
  const script = [settings, PART_FUNCTION, PROGRAMS.goRounds, PROGRAMS.goTest].join("\n");
  return {
    ...wrapped(script, { argv: ["go", "test", pattern], cwd, env }),
    report,
    read: (ended) => readGoReport(ended, { context, cwd, target }),
  };
}
