import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Command, Launch } from "../command.js";
import type { Confinement } from "./confinement.js";
import { isWithin, type Rule, rulesOf } from "./rules.js";

/** Starts a command under macOS's `sandbox-exec`. That cannot mount, so a hidden home is replaced by a folder of links. */
export function underSeatbelt({ argv, env }: Command, confinement: Confinement): Launch {
  const rules = rulesOf(confinement, []);
  const home = env["HOME"] && existsSync(env["HOME"]) ? realpathSync(env["HOME"]) : undefined;
  const isHidden = home !== undefined && rules.some(({ kind, at }) => kind === "hidden" && isWithin(at, home));
  const links = isHidden ? linkedHome(home, rules, confinement.writable[0] ?? "") : undefined;
  const own = links === undefined ? [] : [allow(links, true)];
  return {
    argv: ["/usr/bin/sandbox-exec", "-p", [...BASE, ...rules.flatMap(sentenceOf), ...own].join("\n"), ...argv],
    env: links === undefined ? env : { ...env, HOME: links },
    feeds: [],
  };
}

/** Installs write down where the home folder is, so commands that share a `worktree` get it at the same path. */
function linkedHome(home: string, rules: readonly Rule[], worktree: string): string {
  const name = `brunch-home-${createHash("sha256").update(worktree).digest("hex").slice(0, 16)}`;
  const folder = path.join(realpathSync(tmpdir()), name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { mode: 0o700 });
  const placed: string[] = [];
  for (const rule of rules) {
    if (rule.kind === "hidden" || !isWithin(home, rule.at) || placed.some((at) => isWithin(at, rule.at))) continue;
    const file = path.join(folder, path.relative(home, rule.at));
    mkdirSync(path.dirname(file), { recursive: true });
    if (rule.kind === "text") writeFileSync(file, rule.text);
    else symlinkSync(rule.source, file);
    placed.push(rule.at);
  }
  return folder;
}

const BASE = [
  "(version 1)",
  "(allow default)",
  "(deny file-write*)",
  '(allow file-write* (subpath "/dev") (subpath "/private/tmp") (subpath "/private/var/folders"))',
];

const subpath = (file: string): string => `(subpath ${JSON.stringify(file)})`;

const allow = (file: string, writable: boolean): string =>
  writable
    ? `(allow file-read-data file-write* ${subpath(file)})`
    : `(allow file-read-data ${subpath(file)}) (deny file-write* ${subpath(file)})`;

function sentenceOf(rule: Rule): string[] {
  if (rule.kind === "text") return [];
  return [
    rule.kind === "hidden"
      ? `(deny file-read-data file-write* ${subpath(rule.at)})`
      : allow(rule.source, rule.writable),
  ];
}
