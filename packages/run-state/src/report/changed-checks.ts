import type { UnitState } from "../unit-state.js";
import { plural, someOf } from "../wording.js";
import { code, inline } from "./markdown.js";
import type { Scope } from "./scope.js";

/** What a unit did to the tests and the configuration that were there before it. As Markdown. */
export function changedChecksOf(unit: UnitState, scope: Scope): string[] {
  const { work, evidence } = unit;
  const amendments = work?.amendments ?? [];
  const grown = new Set(grownTargetsOf(unit, scope));
  const changed = (evidence.audit?.unfrozen ?? []).filter(
    (file) => !grown.has(file) && !amendments.some(({ path }) => file === path || isIn(path, file)),
  );
  const targets = changed.filter((file) => scope.briefs.get(unit.id)?.targets.includes(file));
  const others = changed.filter((file) => !targets.includes(file));
  const { gone = [], added = [] } = evidence.suite ?? {};
  const names = (tests: readonly string[]): string => someOf(tests.map(code), 10);
  return [
    ...amendments.map(({ path, reason }) => {
      const inside = (evidence.audit?.files ?? []).filter((file) => isIn(path, file)).length;
      return `amends ${code(path)}${inside > 0 ? ` (${plural(inside, "file")})` : ""}. ${inline(reason)}`;
    }),
    ...(targets.length > 0 ? [`writes its tests among older ones, in ${someOf(targets.map(code), 20)}`] : []),
    ...(others.length > 0 ? [`changes ${someOf(others.map(code), 20)}`] : []),
    ...(gone.length > 0
      ? [`drops or renames the tests ${names(gone)}.${added.length > 0 ? ` New names: ${names(added)}.` : ""}`]
      : []),
  ];
}

/** The old test files to which a unit only added its tests. One that lost a line would have had a full review. */
export function grownTargetsOf({ id, evidence: { audit, triage } }: UnitState, { briefs }: Scope): string[] {
  if (!triage || triage.depth === "full") return [];
  return (audit?.unfrozen ?? []).filter((file) => briefs.get(id)?.targets.includes(file));
}

const isIn = (folder: string, file: string): boolean => file.startsWith(`${folder.replace(/\/$/, "")}/`);
