// A reporter for Vitest 1 to 4. Vitest's own JSON report leaves out unhandled errors and failed `describe` hooks, and
// its JUnit report lists them as tests.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const settings = JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8"));

let root;
const text = (value) => (typeof value === "string" ? value : undefined);

const errorOf = (error, depth = 0) => ({
  name: text(error?.name),
  message: text(error?.message) ?? String(error),
  stack: text(error?.stack),
  expected: text(error?.expected),
  actual: text(error?.actual),
  source: text(error?.__vitest_rollup_error__?.id ?? error?.id),
  testFile: text(error?.VITEST_TEST_PATH) && resolve(root, error.VITEST_TEST_PATH),
  cause: error?.cause && depth < 3 ? errorOf(error.cause, depth + 1) : undefined,
});

const taskOf = (task) => ({
  name: task.name,
  mode: task.mode,
  state: task.result?.state,
  errors: (task.result?.errors ?? []).map((error) => errorOf(error)),
  tasks: task.tasks?.map(taskOf),
});

const write = (files, errors, finished) =>
  writeFileSync(
    settings.report,
    JSON.stringify({
      finished,
      files: files.map((file) => ({ ...taskOf(file), path: file.filepath, project: file.projectName })),
      errors: errors.map((error) => errorOf(error)),
    }),
  );

export default class {
  onInit(vitest) {
    this.vitest = vitest;
    root = vitest.config.root;
    write([], [], false);
    // Before version 3, a run that finds no files tells only the logger.
    const { logger } = vitest;
    const print = logger.printNoTestFound;
    logger.printNoTestFound = (...args) => {
      write([], [], true);
      return print.apply(logger, args);
    };
  }

  onTestRunEnd(_modules, errors, reason) {
    this.ended = true;
    write(this.vitest.state.getFiles(), errors, reason !== "interrupted");
  }

  onFinished(files = [], errors = []) {
    if (!this.ended) write(files, errors, true);
  }
}
