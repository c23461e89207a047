// Node loads this in tap's runner and again in each test file's process, where it copies the file's TAP. The runner's
// own TAP does not say why a file did not load, or that it exited early.
"use strict";
const { resolve } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { explain, isWanted, leaveNodeOptions, note, sourceOf, startedFrom } = require("./file-events.cjs");

const tap = startedFrom("tap");
if (tap) inRunner();
else if (isMainThread && process.env.TAP_CHILD_ID !== undefined && process.argv[1])
  inTestFile(resolve(process.argv[1]));

function inRunner() {
  // Coverage is judged by the project's own command: a threshold would fail every run of one file.
  const coverage =
    tap.major >= 18
      ? ["--disable-coverage", "--allow-empty-coverage", "--allow-incomplete-coverage", "--coverage-report=none"]
      : ["--no-coverage", ...(tap.major >= 15 ? ["--no-check-coverage"] : [])];
  const end = process.argv.indexOf("--");
  process.argv.splice(end < 0 ? Infinity : end, 0, ...coverage, "--no-bail", "--reporter=tap");
  process.on("exit", () => note({ type: "end" }));
}

function inTestFile(file) {
  leaveNodeOptions();
  const { exit } = process;
  if (!isWanted(file)) {
    require("node:fs").writeSync(1, "TAP version 13\n1..0 # SKIP not asked for\n");
    exit(0);
  }
  note({ type: "began", file });
  const { write } = process.stdout;
  process.stdout.write = function (chunk, ...rest) {
    note({ type: "tap", file, text: String(chunk) });
    return write.call(this, chunk, ...rest);
  };
  process.exit = function (code) {
    note({
      type: "exit",
      file,
      text: new Error("process.exit(" + (code ?? "") + ") was called before tap had finished.").stack,
    });
    return exit.call(this, code);
  };
  process.on("uncaughtExceptionMonitor", (error) =>
    note({ type: "threw", file, text: explain(error), source: sourceOf(file) }),
  );
  process.on("exit", (code) => note({ type: "ended", file, code }));
}
