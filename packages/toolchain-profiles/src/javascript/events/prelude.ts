/** What a script that runs inside a runner is told. Paths are absolute. */
export interface Assignment {
  readonly report: string;
  /** The only files to run, of those that the runner finds; absent for the whole suite. */
  readonly targets?: readonly string[];
  /** Folders whose test files another invocation runs. */
  readonly without: readonly string[];
}

/**
 * The start of every script that writes what `readFileEvents` reads. It needs `require`, and takes what it uses before
 * any test can replace it.
 */
export const prelude = (assignment: Assignment): string => String.raw`
const { appendFileSync, existsSync, readFileSync, realpathSync } = require("node:fs");
const { dirname, join, resolve } = require("node:path");
const { inspect } = require("node:util");
const { isMainThread } = require("node:worker_threads");
const { stringify } = JSON;
const assignment = ${JSON.stringify(assignment)};

const note = (event) => appendFileSync(assignment.report, stringify(event) + "\n");
const sourceOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const noteUnloaded = (file, text) => note({ type: "fault", kind: "load", file, text, source: sourceOf(file) });
const isWanted = (file) =>
  assignment.targets?.includes(file) ?? !assignment.without.some((folder) => file.startsWith(folder + "/"));

function explain(error) {
  if (typeof error?.message !== "string") return inspect(error);
  const stack = String(error.stack ?? "");
  return stack.includes(error.message) ? stack : [error.name + ": " + error.message, stack].join("\n");
}

const compared = ({ expected, actual }) =>
  expected === undefined && actual === undefined
    ? []
    : ["expected: " + inspect(expected, { depth: 6 }), "actual: " + inspect(actual, { depth: 6 })];

// The installed package of that name, if this process was started as one of its programs.
function startedFrom(name) {
  if (!isMainThread || !existsSync(process.argv[1] ?? "")) return undefined;
  for (let folder = dirname(realpathSync(process.argv[1])); folder !== dirname(folder); folder = dirname(folder)) {
    if (!folder.endsWith("/node_modules/" + name)) continue;
    return { folder, major: parseInt(JSON.parse(sourceOf(join(folder, "package.json"))).version) };
  }
}

// Keeps this script out of the processes that are started from here on.
function leaveNodeOptions() {
  const rest = (process.env.NODE_OPTIONS ?? "").replace(/--(require|import)="[^"]*-preload\.[cm]js" ?/, "");
  if (rest === "") delete process.env.NODE_OPTIONS;
  else process.env.NODE_OPTIONS = rest;
}
`;

/** Variables with which Node loads a script, named `*-preload.cjs` or `*-preload.mjs`, ahead of the runner. */
export function preloading(script: string, env: Readonly<Record<string, string>>): Record<string, string> {
  // What `--import` takes is a URL, in which these three characters have a meaning.
  const option = script.endsWith(".mjs")
    ? `--import=${JSON.stringify(script.replace(/[%#?]/g, encodeURIComponent))}`
    : `--require=${JSON.stringify(script)}`;
  return { ...env, NODE_OPTIONS: `${option} ${env.NODE_OPTIONS ?? ""}`.trim() };
}
