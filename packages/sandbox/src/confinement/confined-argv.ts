import { existsSync, realpathSync, statSync } from "node:fs";
import type { Confinement } from "./confinement.js";

type Access = "writable" | "readOnly" | "hidden";

/** The command line that runs `argv` under a confinement. */
export function confinedArgv(argv: readonly string[], cwd: string, confinement: Confinement): string[] {
  const rules = orderedRules(confinement);
  // A link on the way to the folder may lie in one that the command cannot see.
  const folder = existsSync(cwd) ? realpathSync(cwd) : cwd;
  const network = confinement.privateLoopback ? ["--unshare-net"] : [];
  return confinement.backend === "bubblewrap"
    ? ["bwrap", ...BUBBLEWRAP_BASE, ...network, ...rules.flatMap(mount), "--chdir", folder, "--", ...argv]
    : ["sandbox-exec", "-p", [...SEATBELT_BASE, ...rules.map(seatbeltRule)].join("\n"), ...argv];
}

/** Both back ends let a later rule win, so a path's rule comes after those of the folders around it. */
function orderedRules(confinement: Confinement): [Access, string][] {
  return (["hidden", "readOnly", "writable"] as const)
    .flatMap((access) =>
      confinement[access]
        .filter((file) => existsSync(file))
        .map((file): [Access, string] => [access, realpathSync(file)]),
    )
    .sort(([, a], [, b]) => a.length - b.length);
}

const BUBBLEWRAP_BASE = [
  ["--ro-bind", "/", "/"],
  ["--dev", "/dev"],
  ["--proc", "/proc"],
  ["--tmpfs", "/tmp"],
  ["--setenv", "TMPDIR", "/tmp"],
  // Only the two together end every descendant, whether the command exits, is cancelled, or we are killed.
  ["--unshare-pid", "--die-with-parent"],
  ["--unshare-ipc", "--new-session", "--cap-drop", "ALL"],
].flat();

function mount([access, file]: [Access, string]): string[] {
  if (access !== "hidden") return [access === "writable" ? "--bind" : "--ro-bind", file, file];
  // An ordinary bind forbids devices, so the file would be unreadable rather than empty.
  return statSync(file).isDirectory() ? ["--tmpfs", file] : ["--dev-bind", "/dev/null", file];
}

const SEATBELT_BASE = [
  "(version 1)",
  "(allow default)",
  "(deny file-write*)",
  '(allow file-write* (subpath "/dev") (subpath "/private/tmp") (subpath "/private/var/folders"))',
];

function seatbeltRule([access, file]: [Access, string]): string {
  const subpath = `(subpath ${JSON.stringify(file)})`;
  if (access === "writable") return `(allow file-read-data file-write* ${subpath})`;
  if (access === "hidden") return `(deny file-read-data file-write* ${subpath})`;
  return `(allow file-read-data ${subpath}) (deny file-write* ${subpath})`;
}
