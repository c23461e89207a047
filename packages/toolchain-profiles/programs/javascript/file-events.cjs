// Writes the report that src/javascript/events/file-events.ts reads, for the programs that run inside Mocha, AVA, tap,
// tape and Playwright. It takes what it uses before any test can replace it.
"use strict";
const { appendFileSync, existsSync, readFileSync, realpathSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { inspect } = require("node:util");
const { isMainThread } = require("node:worker_threads");
const settings = require("./settings.json");

const { stringify } = JSON;

const note = (event) => appendFileSync(settings.report, stringify(event) + "\n");
const sourceOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const noteUnloaded = (file, text) => note({ type: "fault", kind: "load", file, text, source: sourceOf(file) });
const isWanted = (file) =>
  settings.targets?.includes(file) ?? !settings.without.some((folder) => file.startsWith(folder + "/"));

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

// Keeps the preload out of the processes that are started from here on.
function leaveNodeOptions() {
  const rest = (process.env.NODE_OPTIONS ?? "").replace(/--(require|import)="[^"]*-preload\.[cm]js" ?/, "");
  if (rest === "") delete process.env.NODE_OPTIONS;
  else process.env.NODE_OPTIONS = rest;
}

module.exports = { compared, explain, isWanted, leaveNodeOptions, note, noteUnloaded, sourceOf, startedFrom };
