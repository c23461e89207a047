import { someOf } from "@brunchkit/run-state/internal";
import { patchOf, type PatchSection } from "@brunchkit/run-store/internal";
import type { DependencyChange } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { concernsToAsk } from "../review/concerns.js";
import type { Step, StepInput } from "../work/step.js";

/** A line that a patch takes out, other than an import, which new tests often have to extend. */
const LOST_LINE = /^-(?!-- |(import|from|use) |\s*$)/m;

/** Decides how closely the change is reviewed. A change to how the work is judged always gets a full review. */
export const triage: Step<"triage"> = (input) =>
  Effect.gen(function* () {
    const { config, unit, work } = input;
    const { files = [], dependencies = [], unfrozen = [] } = unit.evidence.audit ?? {};
    const decided = (
      depth: "none" | "light" | "full",
      reasons: string[],
    ): Effect.Effect.Success<ReturnType<Step<"triage">>> => {
      const concerns = depth === "none" ? [] : concernsToAsk(input);
      return {
        outcome: depth === "none" ? "no-review" : "review",
        evidence: { triage: { depth, reasons, ...(concerns.length > 0 && { concerns }) } },
      };
    };
    // To settle a conflict by keeping this branch's side changes nothing, and may lose the other's.
    if (files.length === 0 && !work.merge?.conflicts.length) return decided("none", ["nothing changed"]);
    if (work.noTest !== undefined) return decided("full", ["no test shows it"]);
    if (work.amendments.length > 0) return decided("full", ["it amends old tests or their configuration"]);
    if (work.transformed?.files.length) return decided("full", ["it renames or moves old tests"]);
    if (unit.evidence.suppressions?.length) return decided("full", ["it turns a check off"]);
    if (work.heldBackShown) return decided("full", ["a held-back case failed, and was shown to the code writer"]);
    const { roleOf } = config.freeze;
    if (unfrozen.some((path) => roleOf(path) === "manifest"))
      return decided("full", ["it changes how tests or gates run"]);
    const wish = config.policy.review;
    const grown = unfrozen.filter((path) => input.brief.targets.includes(path));
    const patch = wish === "auto" || grown.length > 0 ? yield* patchOf(config.repository, work) : [];
    if (patch.some(({ path, text }) => grown.includes(path) && LOST_LINE.test(text)))
      return decided("full", ["it rewrites a part of an old test file"]);
    if (wish !== "auto") return decided(wish === "off" ? "none" : wish, [`--review ${wish}`]);

    const sections = patch.filter(({ path }) => roleOf(path) === "source");
    const risks = risksOf({ sections, dependencies, unfrozen: unfrozen.filter((path) => !grown.includes(path)) });
    if (onlyRelocks(input)) risks.push("a lockfile that changes with no manifest");
    return decided(risks.length > 0 ? "full" : "light", risks);
  });

/** Whether a lockfile changed and no manifest did. It is then the only place where a swapped package would show. */
export function onlyRelocks({ config, unit }: StepInput): boolean {
  const roles = (unit.evidence.audit?.files ?? []).map(config.freeze.roleOf);
  return roles.includes("lockfile") && !roles.includes("manifest");
}

/** What a change is made of, as far as risk goes. `sections` are those of its source files. */
interface RiskInput {
  readonly sections: readonly PatchSection[];
  readonly dependencies: readonly DependencyChange[];
  /** Old tests and configuration that it changes. */
  readonly unfrozen: readonly string[];
}

const SECRETS =
  /auth(?!ors?\b)|passw|secret|credential|api[_-]?key|private[_-]?key|(access|refresh|session|csrf)[_-]?token|\bjwt|cookie|permission|crypt/i;
const UNTRUSTED =
  /\b(req|request)\.(body|query|params|headers|url|form|json|args|GET|POST)\b|\b(eval|exec|execSync|spawn|popen|system)\(|child_process|subprocess|os\/exec|innerHTML|deserializ|pickle|\bunsafe\b|\b(SELECT .* FROM|INSERT INTO)\b/;
const DECLARATION = /^-\s*(export\s|module\.exports|pub\s|public\s|func (\(.*\) )?[A-Z])|^-(def|class) [A-Za-z]/m;
const INTERFACE_FILE =
  /(^|\/)(index\.[cm]?[jt]s|__init__\.py|lib\.rs|(openapi|swagger)\.\w+)$|\.(proto|graphql|d\.ts)$/;
const MIGRATION_FILE = /(^|\/)(migrations?|migrate|alembic)\/|\.sql$|schema\.prisma$/i;
const DESTRUCTIVE =
  /\b(DROP|ALTER|TRUNCATE) (TABLE|COLUMN|DATABASE)|\bDELETE FROM\b|\brm -r|\b(rmSync|rmtree|RemoveAll|remove_dir_all|unlinkSync)\b/i;
const PROSE = /\.(md|mdx|rst|txt)$/i;

const addedLines = ({ text }: PatchSection): string => text.match(/^\+(?!\+\+ ).*/gm)?.join("\n") ?? "";

const SIGNS: readonly (readonly [reason: string, shows: (section: PatchSection) => boolean])[] = [
  ["authentication or secrets", (section) => SECRETS.test(section.path) || SECRETS.test(addedLines(section))],
  ["untrusted input", (section) => UNTRUSTED.test(addedLines(section))],
  [
    "a public interface",
    ({ path, kind, text }) => INTERFACE_FILE.test(path) || (kind === "modified" && DECLARATION.test(text)),
  ],
  [
    "a migration or a deletion",
    (section) =>
      section.kind === "deleted" || MIGRATION_FILE.test(section.path) || DESTRUCTIVE.test(addedLines(section)),
  ],
];

/** Why a change deserves a full review. Size is no reason. These are signs in the text, and err towards looking. */
function risksOf({ sections, dependencies, unfrozen }: RiskInput): string[] {
  const code = sections.filter(({ path, kind }) => kind === "deleted" || !PROSE.test(path));
  const found: [string, readonly string[]][] = [
    ["a new or changed dependency", dependencies.filter(({ to }) => to !== undefined).map(({ name }) => name)],
    ["old tests or their configuration", unfrozen],
    ...SIGNS.map(([reason, shows]): [string, string[]] => [reason, code.filter(shows).map(({ path }) => path)]),
  ];
  return found.filter(([, where]) => where.length > 0).map(([reason, where]) => `${reason} (${someOf(where, 3)})`);
}
