import { type Assignment, prelude } from "../events/prelude.js";

/** What the driver is told besides. Paths are absolute. */
export interface DriverSettings {
  /** The script's own filters, which are regular expressions. */
  readonly filters: readonly string[];
  /** The files that may be tests. */
  readonly candidates: readonly string[];
  /** Where the reporter puts the errors of a run in which no test started. */
  readonly unloaded: string;
}

/**
 * A CommonJS program that starts Playwright with its own arguments. Playwright runs nothing when one file does not
 * load, so the driver then finds the files that do not, and runs the rest.
 */
export const playwrightDriver = (assignment: Assignment, settings: DriverSettings): string => String.raw`"use strict";
${prelude(assignment)}
const { spawnSync } = require("node:child_process");
const { rmSync } = require("node:fs");
const { createRequire } = require("node:module");
const settings = ${JSON.stringify(settings)};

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
const start = [join(dirname(manifest), "cli.js"), ...process.argv.slice(2), ...(minor >= 50 ? ["--update-snapshots=none"] : [])];
const exactly = (file) => "/^" + file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + "$/";

function playwright(args, stdio = "inherit") {
  rmSync(settings.unloaded, { force: true });
  const { status } = spawnSync(process.execPath, [...start, ...args], { stdio });
  return { status: status ?? 1, errors: sourceOf(settings.unloaded) };
}

const hasReported = () => (sourceOf(assignment.report) ?? "").includes('{"type":"reported"}\n');

// Halves a list of files until those that do not load are alone.
function unloadedAmong(files) {
  const { status } = playwright([...files.map(exactly), "--list", "--reporter=" + __filename.replace(/driver\.cjs$/, "lister.cjs")], "ignore");
  const errors = sourceOf(settings.unloaded);
  if (status === 0 && errors === "") return [];
  if (files.length === 1) return [{ file: files[0], errors }];
  const half = Math.ceil(files.length / 2);
  return [...unloadedAmong(files.slice(0, half)), ...unloadedAmong(files.slice(half))];
}

const files = settings.candidates;
const isNarrowed = assignment.targets !== undefined || assignment.without.length > 0;
let last = isNarrowed && files.length === 0 ? undefined : playwright(isNarrowed ? files.map(exactly) : settings.filters);
// A config that does not load is no test's fault.
const isOfAFile = last && !hasReported() && files.length > 0 && unloadedAmong(["/no test file"]).length === 0;
const broken = isOfAFile ? unloadedAmong(files) : [];
for (const { file, errors } of broken) {
  if (errors === undefined) note({ type: "fault", kind: "crash", file, text: file + " ended Playwright as it loaded." });
  else if (/forbid-?only|duplicate test title/i.test(errors)) note({ type: "fault", kind: "syntax", file, text: errors });
  else noteUnloaded(file, errors);
}
if (broken.length > 0) {
  const rest = files.filter((file) => !broken.some((each) => each.file === file));
  last = rest.length > 0 ? playwright(rest.map(exactly)) : undefined;
}
if (last?.errors !== undefined) note({ type: "fault", kind: "crash", text: last.errors });
if (!last || hasReported()) note({ type: "end" });
process.exitCode = broken.length > 0 ? 1 : (last?.status ?? 0);
`;

/** A reporter for `--list`, which writes the errors of loading, if any, once Playwright has reached its end. */
export const playwrightLister = (unloaded: string): string => String.raw`"use strict";
const errors = [];
module.exports = class {
  onError({ message, stack, value }) {
    errors.push(stack?.includes(message) ? stack : [message ?? value, stack].join("\n"));
  }

  onEnd() {
    require("node:fs").writeFileSync(${JSON.stringify(unloaded)}, errors.join("\n\n"));
  }
};
`;
