// A reporter for Jest that appends one JSON line per event. Jest's own report is written only at the end, so it could
// not say which file took the runner down with `process.exit`.
"use strict";
const { appendFileSync } = require("node:fs");
const settings = require("./settings.json");

// Tests that run in this process see its arguments, and a command-line parser under test would trip on Brunch's.
process.argv.splice(2);

const note = (event) => appendFileSync(settings.report, JSON.stringify(event) + "\n");
const explain = (error) => [error.message, error.stack].filter(Boolean).join("\n");
const projectOf = ({ context: { config } }) => config.id ?? config.name;

module.exports = class {
  // Jest has called these two since before it had onTestFileStart and onTestFileResult, and still does.
  onTestStart(test) {
    note({ type: "began", path: test.path, project: projectOf(test) });
  }

  onTestResult(test, result) {
    const { config } = test.context;
    note({
      type: "file",
      path: test.path,
      project: projectOf(test),
      order: [config.displayName?.name ?? config.displayName, config.testEnvironment].join(" "),
      error: result.testExecError ? result.failureMessage || explain(result.testExecError) || "An error." : undefined,
      tests: result.testResults.map(({ ancestorTitles, title, status, failureMessages }) => ({
        names: [...ancestorTitles, title],
        status,
        text: (failureMessages ?? []).join("\n\n"),
      })),
    });
  }

  onRunComplete(_contexts, { wasInterrupted, runExecError }) {
    note({ type: "end", finished: !wasInterrupted, error: runExecError ? explain(runExecError) : undefined });
  }
};
