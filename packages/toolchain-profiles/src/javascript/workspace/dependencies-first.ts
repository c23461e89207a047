import { textOf } from "../../json.js";
import type { Package } from "./package-json.js";

/** The given packages and the members that they use, each after what it depends on. */
export function dependenciesFirst(packages: readonly Package[], members: readonly Package[]): Package[] {
  const byName = new Map(members.map((member) => [textOf(member.json.name), member]));
  const seen = new Set<Package>();
  const visit = (pack: Package | undefined): Package[] => {
    if (!pack || seen.has(pack)) return [];
    seen.add(pack);
    return [...[...pack.dependencies.keys()].flatMap((name) => visit(byName.get(name))), pack];
  };
  return packages.flatMap(visit);
}
