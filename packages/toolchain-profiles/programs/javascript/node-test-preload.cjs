// Node loads this in the runner and again in each test file's process. It supplies what no reporter can see: where one
// file's events begin, and how its process ended.
"use strict";
const { existsSync, openSync, readdirSync, writeFileSync, writeSync } = require("node:fs");
const { join, relative, resolve } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const settings = require("./settings.json");

// Workers and forked children of a test inherit this file too, and are neither.
if (isMainThread && process.execArgv.includes("--test")) inRunner();
else if (isMainThread && process.env.BRUNCH_RUNNER_PID === String(process.ppid)) inTestFile();

function inRunner() {
  writeFileSync(settings.report, "");
  // Inherited from an outer run, this makes Node skip every file and exit with 0.
  delete process.env.NODE_TEST_CONTEXT;
  process.env.BRUNCH_RUNNER_PID = String(process.pid);
  if (settings.paths.length === 0) return;

  const found = settings.paths
    .filter(({ path }) => existsSync(path))
    .flatMap(({ path, pattern }) =>
      pattern ? under(path).filter((each) => new RegExp(pattern).test(relative(path, each))) : [path],
    )
    .filter((file) => !settings.ignored.some((pattern) => new RegExp(pattern).test(relative(".", file))));
  // With no argument Node would search for itself, so this file stands in as one that has no tests.
  const files = found.length > 0 ? [...new Set(found)] : [__filename];
  // Node 20 takes paths and later releases take globs, in which a brace cannot be escaped.
  const literal = (path) => path.replace(/[[*?(]/g, "[$&]").replace(/[{}\\]/g, "?");
  process.argv.splice(1, Infinity, ...(parseInt(process.versions.node) > 20 ? files.map(literal) : files));
}

function under(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && name !== ".git")
    .flatMap((entry) => (entry.isDirectory() ? under(join(folder, entry.name)) : [join(folder, entry.name)]));
}

function inTestFile() {
  const file = resolve(process.argv[1]);
  const report = openSync(settings.report, "a");
  const { stringify } = JSON;
  const note = (event) => writeSync(report, stringify({ ...event, file }) + "\n");
  if (file === __filename || settings.without.some((folder) => file.startsWith(folder + "/"))) {
    note({ type: "left-out" });
    process.exit(0);
  }
  note({ type: "began" });
  // The runner labels output with the file that it ran, and passes it on ahead of that file's tests.
  writeSync(1, "\n");

  let drained = false;
  process.on("beforeExit", () => (drained = true));
  process.on("uncaughtExceptionMonitor", (error) => note({ type: "threw", text: String(error?.stack ?? error) }));
  process.on("exit", (code) => {
    const frames = String(new Error().stack).split("\n");
    const call = frames.findLastIndex((frame) =>
      /^\s+at (process\.exit|.*\bexit\b.* \(node:internal\/process)/.test(frame),
    );
    const caller = call < 0 ? undefined : (frames[call + 1] ?? "");
    // With --test-force-exit the runner itself calls exit, once every test has been reported.
    const forced =
      process.execArgv.includes("--test-force-exit") && /node:internal\/test_runner\/(test|harness):/.test(caller);
    note({ type: "exited", code, early: !forced && (caller !== undefined || !drained), text: caller });
  });
}
