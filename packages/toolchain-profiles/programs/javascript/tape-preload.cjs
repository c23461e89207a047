// Follows tape's tests in the one file that it is given. In tape's TAP a test is only a comment, which nothing tells
// from a log line, and `.only` leaves no trace.
"use strict";
const { join } = require("node:path");
const { compared, explain, leaveNodeOptions, note, noteUnloaded, startedFrom } = require("./file-events.cjs");
const settings = require("./settings.json");

const tape = startedFrom("tape");
if (tape) follow(settings.targets[0]);

function follow(file) {
  leaveNodeOptions();
  const Test = require(join(tape.folder, "lib/test.js"));
  const Results = require(join(tape.folder, "lib/results.js"));
  const { push } = Results.prototype;
  const { exit } = process;
  const tests = [];
  let faulted = false;
  let exiting = false;
  const fault = (kind, text) => {
    faulted = true;
    note({ type: "fault", kind, file, text });
  };

  function watch(test, outer) {
    const seen = { names: [...outer, test.name], passed: 0, failures: [], skips: [] };
    tests.push(seen);
    test.on("prerun", () => Object.assign(seen, { started: true, skipped: test._skip || test._todo || !test._cb }));
    test.on("end", () => (seen.ended = true));
    test.on("test", (inner) => watch(inner, seen.names));
    test.on("result", (result) => {
      if (typeof result === "string") return;
      if (result.todo || (result.skip && result.ok)) seen.skips.push(String(result.name));
      else if (result.ok) seen.passed++;
      else seen.failures.push([result.name, ...compared(result), result.error?.stack ?? ""].join("\n"));
    });
  }

  Results.prototype.push = function (test) {
    // A project may test harnesses of its own, whose tests are meant to fail.
    if (this === require(tape.folder).getHarness()._results && test instanceof Test) watch(test, []);
    return push.call(this, test);
  };
  Results.prototype.only = () => fault("syntax", file + " uses .only, which hides other tests.");
  process.exit = function (code) {
    if (!exiting && !(tests.length > 0 && tests.every(({ ended }) => ended))) {
      fault("crash", new Error("process.exit(" + (code ?? "") + ") was called before tape had finished.").stack);
    }
    return exit.call(this, code);
  };
  process.on("uncaughtExceptionMonitor", (error) => {
    // A test may be about uncaught errors, and handle them.
    if (process.listenerCount("uncaughtException") > 0) return;
    const running = tests.findLast(({ started, ended }) => started && !ended);
    if (running) running.failures.push(explain(error));
    else if (tests.some(({ started }) => started)) fault("crash", explain(error));
    else {
      faulted = true;
      noteUnloaded(file, explain(error));
      tests.splice(0);
    }
  });
  process.on("exit", (code) => {
    exiting = true;
    for (const { names, passed, failures, skips, skipped, ended } of tests) {
      if (!ended && failures.length === 0) failures.push("The test did not run to its end.");
      const isSkipped = skipped || (passed === 0 && skips.length > 0 && failures.length === 0);
      const status = isSkipped ? "skipped" : failures.length > 0 ? "failed" : "passed";
      note({ type: "test", file, names, status, text: failures.join("\n\n") });
      for (const name of isSkipped ? [] : skips)
        note({ type: "test", file, names: [...names, name], status: "skipped" });
    }
    const hasFailed = faulted || tests.some(({ failures }) => failures.length > 0);
    if (code !== 0 && !hasFailed) fault("crash", file + " exited with " + code + " though no test failed.");
    note({ type: "end" });
  });
}
