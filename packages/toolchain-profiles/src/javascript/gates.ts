import { checksTypes, isCheckName, isOtherWork } from "../checks/command-kind.js";
import { invocationOf, matters, type ShellStep, stepKey, stepsOfScript } from "../checks/steps.js";
import type { Listing } from "../listing.js";
import { listOf } from "../parsed-data.js";
import type { Gate, Invocation, ProjectContext } from "../profile.js";
import { isInside, join } from "../repo-path.js";
import { parseConfig } from "./deno/deno-config.js";
import type { Package } from "./workspace/package-json.js";
import { packageManagerOf, runScript } from "./workspace/package-manager.js";
import { packagesOf } from "./workspace/workspace.js";

/** A script that checks something, and the steps of it that do. `whole` is false where it has others too. */
interface CheckScript {
  readonly pack: Package;
  readonly name: string;
  readonly steps: readonly ShellStep[];
  readonly whole: boolean;
}

/** The checks of a project and its members: scripts, by name or by what they run, and a tsconfig.json that none covers. */
export function gates(context: ProjectContext): Gate[] {
  const { listing, root } = context;
  const manager = packageManagerOf(context);
  const packages = packagesOf(listing, root);
  const scripts = packages.flatMap((pack) => [...pack.scripts.keys()].flatMap((name) => asCheck(listing, pack, name)));
  const within = (name: string, folder: string): string => (folder === root ? name : `${name} (${folder})`);

  // The script that does the most goes first, so that those which it calls are not run a second time.
  const covered = new Set<string>();
  const isNew = (step: ShellStep): boolean => !covered.has(stepKey(step));
  const chosen = new Map<CheckScript, Gate[]>();
  const rank = ({ whole, steps }: CheckScript): number => (whole ? steps.length : 0);
  for (const script of scripts.toSorted((a, b) => rank(b) - rank(a))) {
    const { pack, name, steps, whole } = script;
    const fresh = steps.filter(isNew);
    for (const step of steps) if (!whole || !step.filtered) covered.add(stepKey(step));
    const found = whole
      ? fresh.slice(0, 1).map(() => ({ name: within(name, pack.folder), ...runScript(manager, pack.folder, name) }))
      : fresh.map((step) => ({ name: within(`${name}: ${step.text}`, step.cwd), ...invocationOf(step) }));
    chosen.set(script, found);
  }
  // Other checks may read what a build writes.
  const inOrder = scripts.toSorted((a, b) => Number(b.name === "build") - Number(a.name === "build"));
  const typed = scripts.flatMap(({ steps }) => steps.filter(({ commands }) => commands.some(checksTypes)));
  return [
    ...inOrder.flatMap((script) => chosen.get(script) ?? []).map((gate): Gate => ({ ...gate, origin: "declared" })),
    ...packages
      .filter(
        ({ folder }) =>
          !typed.some(({ cwd }) => isInside(cwd, folder) && (cwd === folder || listsProjects(listing, cwd))),
      )
      .flatMap((pack) => typeCheck(listing, pack, manager.top))
      .map((command) => ({ ...command, name: within("typecheck", command.cwd), uninvited: true })),
  ];
}

function asCheck(listing: Listing, pack: Package, name: string): CheckScript[] {
  const isHook = pack.scripts.has(/^(?:pre|post)(.+)/.exec(name)?.[1] ?? "");
  if (isHook || isOtherWork(name)) return [];
  const all = stepsOfScript(listing, pack, name).filter(matters);
  const has = (...kinds: ShellStep["kind"][]): boolean => all.some(({ kind }) => kinds.includes(kind));
  if (name !== "test" && !isCheckName(name) && !all.every(({ kind }) => kind === "check")) return [];
  if (has("rewrite") && !/^(lint|check|test)$/.test(name)) return [];
  const whole = name !== "test" && !has("tests", "outward", "endless", "install");
  // Beside a runner, an unknown program is a check. With no runner in sight it may be the runner.
  const kinds = ["check", "build", "rewrite", ...(name === "test" && has("tests") ? ["unknown"] : [])];
  const steps = whole ? all : all.filter(({ kind }) => kinds.includes(kind));
  return steps.length > 0 ? [{ pack, name, steps, whole }] : [];
}

const listsProjects = (listing: Listing, folder: string): boolean =>
  listOf(parseConfig(listing.texts.get(join(folder, "tsconfig.json")) ?? "")?.references).length > 0;

/** The compiler, for a package that has its config and something for it to check. */
function typeCheck(listing: Listing, { folder, dependencies }: Package, top: Package): Invocation[] {
  const program = ["vue-tsc", "typescript"].find((name) => dependencies.has(name) || top.dependencies.has(name));
  const hasSource = listing.files.some((file) => isInside(folder, file) && /\.[cm]?tsx?$/.test(file));
  if (program === undefined || !hasSource || !listing.texts.has(join(folder, "tsconfig.json"))) return [];
  const mode = listsProjects(listing, folder) ? "--build" : "--noEmit";
  return [{ argv: [program === "typescript" ? "tsc" : program, mode, "--pretty", "false"], cwd: folder }];
}

/** Each `test` script that no other calls. */
export function testCommand(context: ProjectContext): Invocation[] {
  const manager = packageManagerOf(context);
  const called = new Set<string>();
  return packagesOf(context.listing, context.root).flatMap((pack) => {
    const steps = stepsOfScript(context.listing, pack, "test").filter(matters);
    if (steps.length === 0 || called.has(pack.folder)) return [];
    // A root that runs the tests itself may well be running its members' too, whose own scripts nobody uses.
    if (pack.folder !== context.root && called.has(context.root)) return [];
    for (const { via } of steps) for (const { folder } of via) called.add(folder);
    return [runScript(manager, pack.folder, "test")];
  });
}
