import path from "node:path";
import { findProgram } from "@brunchkit/sandbox";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { findPlanFile, readPlanFile } from "../plan-file.js";
import { findOrigin, type Origin } from "../preflight/origin.js";
import { chooseProjects } from "../preflight/projects.js";
import { commandsOf } from "../preflight/proposal.js";
import type { Settings } from "../preflight/settings.js";
import { chooseStack, leftOutWarnings, placeIn, type Stack, stackOf } from "../preflight/stack.js";
import type { Whereabouts } from "../preflight/whereabouts.js";
import { count } from "../report/wording.js";
import type { Plan } from "@brunchkit/plan-contract";
import { broken, type Check, fine, ofFindings, risky } from "./check.js";

/** Looks at the plan, if there is one, and at the repository, its stack and the programs that they need. */
export function projectChecks(
  planFile: string | undefined,
  whereabouts: Whereabouts,
  settings: Settings,
): Effect.Effect<Check[], never, FileSystem> {
  const { dir, root, repository } = whereabouts;
  const read = planFile === undefined ? findPlanFile([dir, root]) : readPlanFile(path.resolve(planFile));
  const plan = read.ok ? read.plan : undefined;
  const ofPlan = [
    ...(plan ? [fine("plan", `${count(plan.slices.length, "slice")}, ${plan.mode}`)] : []),
    ...ofFindings(
      "plan",
      read.findings.filter(({ code }) => code !== "no-plan"),
    ),
  ];
  const ofStack = (origin?: Origin): Check[] => {
    const clues = { settings, base: origin?.listing, here: path.relative(root, dir) };
    const stack = plan
      ? chooseStack(plan, clues)
      : Either.mapBoth(chooseProjects({ ...clues, profile: undefined, targets: [] }), {
          onLeft: (finding) => [finding],
          onRight: (projects) => stackOf(projects, clues),
        });
    return Either.isLeft(stack)
      ? ofFindings("stack", stack.left)
      : stackChecks(whereabouts, { plan, settings, stack: stack.right });
  };
  if (plan?.mode === "greenfield") return Effect.succeed([...ofPlan, ...ofStack()]);
  if (!plan && !repository)
    return Effect.succeed([
      ...ofPlan,
      risky("repository", `${dir} is not in one, so only a greenfield plan can be cooked here.`),
    ]);
  return findOrigin(whereabouts, read.ok ? read.locate([]).file : undefined).pipe(
    Effect.map((origin) => [
      fine("repository", `${root}, at ${origin.base.slice(0, 8)}`),
      ...origin.warnings.map((text) => risky("repository", text)),
      ...ofStack(origin),
    ]),
    Effect.catchTags({
      CookError: ({ findings }) => Effect.succeed(ofFindings("repository", findings)),
      GitError: ({ message }) => Effect.succeed([broken("repository", message)]),
    }),
    Effect.map((checks) => [...ofPlan, ...checks]),
  );
}

function stackChecks(
  { root, program }: Whereabouts,
  parts: { plan: Plan | undefined; settings: Settings; stack: Stack },
): Check[] {
  const { projects, gates, listing } = parts.stack;
  const stacks = projects.map((project) => {
    const { id, toolchain } = project.profile;
    const example = toolchain.targetFor(placeIn(project, listing), { name: "example", kind: "unit-test", near: [] });
    return fine("stack", `${id}${project.root && ` in ${project.root}`}; a new test is named like ${example}`);
  });
  const needed = commandsOf(parts).map(
    ({ purpose, argv, cwd }) => [argv.find((word) => !word.includes("=")) ?? "", { purpose, cwd }] as const,
  );
  const installed = projects.flatMap(({ root: folder, profile }) =>
    (profile.programFolders ?? []).map((each) => path.join(root, folder, each)),
  );
  const env = { ...program.env, ...parts.settings.env.set };
  const programs = [...new Map(needed.toReversed())].toReversed().flatMap(([name, { purpose, cwd }]) => {
    // Set-up installs these, in each worktree.
    if (/(^|\/)(node_modules|\.venv)\//.test(name)) return [];
    const found = findProgram(name, {
      cwd: path.join(root, cwd),
      env: { PATH: [...installed, env["PATH"]].join(path.delimiter) },
    });
    if (found) return fine(name, found);
    const message = `It is needed for ${purpose}, and is ${name.includes("/") ? "not an executable file" : "not on PATH"}.`;
    const mayComeLater =
      purpose.startsWith("probe") ||
      (purpose.startsWith("gate") && needed.some(([, each]) => each.purpose === "setup"));
    return mayComeLater
      ? risky(name, message, "Check that set-up or the plan supplies it.")
      : broken(name, message, "Install it, or correct its name.");
  });
  const ofGates =
    gates.length > 0
      ? fine("gates", gates.map(({ name }) => name).join(", "))
      : risky("gates", "No linter or type checker will be run.", "List them under `gates` in brunch.yaml.");
  return [...stacks, ...programs, ofGates, ...leftOutWarnings(parts.stack).map((text) => risky("stack", text))];
}
