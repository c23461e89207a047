// A reporter for Playwright Test, whose JUnit report does not say which file failed to load, or which test was expected
// to fail.
"use strict";
const { appendFileSync } = require("node:fs");
const { explain, note } = require("./file-events.cjs");
const settings = require("./settings.json");

const describe = (error) => (error.message === undefined ? String(error.value) : explain({ name: "Error", ...error }));

function fileOf(suite) {
  // A test's own location is where test() was called, which may be a helper.
  while (suite.parent.parent.parent) suite = suite.parent;
  return suite.location.file;
}

module.exports = class {
  errors = [];
  tests = [];

  printsToStdio() {
    return false;
  }

  onBegin(config, suite) {
    // No flag undoes this setting before 1.50.
    if (config.updateSnapshots === "all")
      this.errors.push('The config accepts every snapshot. Take out "updateSnapshots".');
    this.tests = suite.allTests();
  }

  onError(error) {
    this.errors.push(describe(error));
  }

  onEnd({ status }) {
    const hasRun = this.tests.some(({ results }) => results.length > 0);
    if (this.errors.length > 0 && !hasRun) return appendFileSync(settings.unloaded, this.errors.join("\n\n"));
    for (const test of this.tests) {
      const [, project, , ...titles] = test.titlePath();
      const outcome = test.outcome();
      const isExcused = outcome === "skipped" || (outcome === "expected" && test.expectedStatus !== "passed");
      note({
        type: "test",
        file: fileOf(test.parent),
        names: [project, ...titles].filter(Boolean),
        status: outcome === "unexpected" ? "failed" : isExcused ? "skipped" : "passed",
        text: test.results.at(-1)?.errors.map(describe).join("\n\n") || "It passed, and is marked as failing.",
      });
    }
    for (const text of this.errors) note({ type: "fault", kind: "crash", text });
    if (status === "interrupted" || status === "timedout")
      note({ type: "fault", kind: "crash", text: "The run was " + status + "." });
    note({ type: "reported" });
  }
};
