import { lstatSync, readlinkSync } from "node:fs";
import path from "node:path";
import { isWithin, type Rule } from "./rules.js";

const MAX_LINKS = 40;

/** Where on the machine the file is that a command would find at a path, under these mounts. Links are followed as it would. */
export function outsidePath(rules: readonly Rule[], file: string, linksLeft = MAX_LINKS): string | undefined {
  const names = file.split("/").filter(Boolean);
  let outside: string | undefined;
  for (const index of names.keys()) {
    const inside = `/${names.slice(0, index + 1).join("/")}`;
    const rule = rules.findLast(({ at }) => isWithin(at, inside));
    outside = !rule ? inside : "source" in rule ? rule.source + inside.slice(rule.at.length) : undefined;
    if (outside === undefined || !isLink(outside)) continue;
    const target = path.resolve(path.dirname(inside), readlinkSync(outside), ...names.slice(index + 1));
    return linksLeft > 0 ? outsidePath(rules, target, linksLeft - 1) : undefined;
  }
  return outside;
}

function isLink(file: string): boolean {
  try {
    return lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}
