// Starts Playwright with this program's own arguments. Playwright runs nothing when one file does not load, so this
// then finds the files that do not, and runs the rest.
"use strict";
const { spawnSync } = require("node:child_process");
const { rmSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join, resolve } = require("node:path");
const { note, noteUnloaded, sourceOf } = require("./file-events.cjs");
const settings = require("./settings.json");

const manifest = ["@playwright/test", "playwright"].flatMap((name) => {
  try {
    return createRequire(resolve("package.json")).resolve(name + "/package.json");
  } catch {
    return [];
  }
})[0];
if (!manifest) {
  console.error("playwright: not found. @playwright/test is not installed in " + process.cwd());
  process.exit(127);
}
const minor = Number(require(manifest).version.split(".")[1]);
const start = [
  join(dirname(manifest), "cli.js"),
  ...process.argv.slice(2),
  ...(minor >= 50 ? ["--update-snapshots=none"] : []),
];
const exactly = (file) => "/^" + file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + "$/";

function playwright(args, stdio = "inherit") {
  rmSync(settings.unloaded, { force: true });
  const { status } = spawnSync(process.execPath, [...start, ...args], { stdio });
  return { status: status ?? 1, errors: sourceOf(settings.unloaded) };
}

const hasReported = () => (sourceOf(settings.report) ?? "").includes('{"type":"reported"}\n');

// Halves a list of files until those that do not load are alone.
function unloadedAmong(files) {
  const { status } = playwright(
    [...files.map(exactly), "--list", "--reporter=" + join(__dirname, "playwright-lister.cjs")],
    "ignore",
  );
  const errors = sourceOf(settings.unloaded);
  if (status === 0 && errors === "") return [];
  if (files.length === 1) return [{ file: files[0], errors }];
  const half = Math.ceil(files.length / 2);
  return [...unloadedAmong(files.slice(0, half)), ...unloadedAmong(files.slice(half))];
}

const files = settings.candidates;
const isNarrowed = settings.targets !== undefined || settings.without.length > 0;
let last =
  isNarrowed && files.length === 0 ? undefined : playwright(isNarrowed ? files.map(exactly) : settings.filters);
// A config that does not load is no test's fault.
const isOfAFile = last && !hasReported() && files.length > 0 && unloadedAmong(["/no test file"]).length === 0;
const broken = isOfAFile ? unloadedAmong(files) : [];
for (const { file, errors } of broken) {
  if (errors === undefined)
    note({ type: "fault", kind: "crash", file, text: file + " ended Playwright as it loaded." });
  else if (/forbid-?only|duplicate test title/i.test(errors))
    note({ type: "fault", kind: "syntax", file, text: errors });
  else noteUnloaded(file, errors);
}
if (broken.length > 0) {
  const rest = files.filter((file) => !broken.some((each) => each.file === file));
  last = rest.length > 0 ? playwright(rest.map(exactly)) : undefined;
}
if (last?.errors !== undefined) note({ type: "fault", kind: "crash", text: last.errors });
if (!last || hasReported()) note({ type: "end" });
process.exitCode = broken.length > 0 ? 1 : (last?.status ?? 0);
