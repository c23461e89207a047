// A reporter for Mocha, which also takes over its loading of files. Left alone, Mocha reports nothing at all when one
// file fails to load or exits, and lets one file's `.only` hide every other's tests.
"use strict";
const { resolve } = require("node:path");
const { compared, explain, isWanted, note, noteUnloaded, sourceOf, startedFrom } = require("./file-events.cjs");
const settings = require("./settings.json");

const exported = require(startedFrom("mocha").folder);
const Mocha = exported.default ?? exported;
const { loadFiles, loadFilesAsync, parallelMode, run } = Mocha.prototype;
const { exit } = process;
const { setImmediate } = globalThis;
const LISTS = ["suites", "tests", "_beforeAll", "_beforeEach", "_afterEach", "_afterAll"];

// Tests see this process's arguments, and a command-line parser under test would trip on Brunch's.
process.argv.splice(process.argv.lastIndexOf("--exit"));

let currentFile;
let finish;

// Workers would load files out of this script's sight.
Mocha.prototype.parallelMode = function () {
  return this;
};
if (loadFilesAsync) Mocha.prototype.loadFilesAsync = async () => {};
Mocha.prototype.run = function (done) {
  Object.assign(Mocha.prototype, { loadFilesAsync, parallelMode, run });
  process.exit = refuseExit;
  void load(this).then(() => this.run(done));
};

function refuseExit(code) {
  // Some projects end a run that would hang from a last hook.
  if (finish?.()) return exit.call(process, code);
  const error = new Error("process.exit(" + (code ?? "") + ") was called before Mocha had finished.");
  if (currentFile !== undefined) note({ type: "fault", kind: "crash", file: currentFile, text: explain(error) });
  // Mocha may load a file that threw a second time, in another way.
  currentFile = undefined;
  throw Object.assign(error, { isRefusedExit: true });
}

async function load(mocha) {
  const first = [mocha.options.file ?? []].flat().map((file) => resolve(file));
  // A file with no tests may be there to set globals or root hooks for the others.
  const supports = (file) => first.includes(file) || !/(?<![.\w])(it|test|specify)\s*[.(]/.test(sourceOf(file) ?? "");
  const files = [...new Set(mocha.files.map((file) => resolve(file)))];
  mocha.suite.bail(false);
  for (const file of files.some(isWanted) ? files : []) {
    if (isWanted(file) || (settings.targets && supports(file))) await loadFile(mocha, file);
  }
  mocha.files = [];
  currentFile = undefined;
}

async function loadFile(mocha, file) {
  const root = mocha.suite;
  const sizes = LISTS.map((list) => root[list].length);
  const errors = [];
  const keep = (error) => errors.push(error);
  currentFile = isWanted(file) ? file : undefined;
  mocha.files = [file];
  process.on("uncaughtException", keep);
  try {
    await (loadFilesAsync ?? loadFiles).call(mocha);
  } catch (error) {
    keep(error);
    // Node may raise the error of an import a second time, as a rejection that nothing handled.
    await new Promise((resume) => setImmediate(resume));
  }
  process.off("uncaughtException", keep);

  const [error] = errors;
  const usesOnly = dropOnly(root) || error?.code === "ERR_MOCHA_FORBIDDEN_EXCLUSIVITY";
  if (errors.length > 0) {
    LISTS.forEach((list, index) => root[list].splice(sizes[index]));
    // A group that threw is never closed, and would take in the tests of later files.
    mocha.ui(mocha.options.ui);
  }
  if (!isWanted(file) || error?.isRefusedExit) return;
  if (usesOnly) note({ type: "fault", kind: "syntax", file, text: file + " uses .only, which hides other tests." });
  else if (errors.length > 0) noteUnloaded(file, explain(error));
}

function dropOnly(suite) {
  const marked = [...suite._onlyTests.splice(0), ...suite._onlySuites.splice(0)];
  return [marked.length > 0, ...suite.suites.map(dropOnly)].includes(true);
}

// Leaves a suite only the tests that are wanted, and lists them.
function wantedIn(suite) {
  suite.tests = suite.tests.filter((test) => !test.file || isWanted(resolve(test.file)));
  return [...suite.tests, ...suite.suites.flatMap(wantedIn)];
}

const namesOf = (each) => (each.parent ? [...namesOf(each.parent), each.title] : []);

module.exports = function (runner, options) {
  const results = new Map();
  const record = (test, status, text) => {
    // A retry is a copy of its test.
    const copied = (each) => each.parent === test.parent && each.title === test.title && !results.get(each).status;
    const own = results.has(test) ? test : ([...results.keys()].find(copied) ?? test);
    results.set(own, { status, text });
  };
  const write = () => {
    process.exit = exit;
    for (const [test, { status = "skipped", text }] of results) {
      note({ type: "test", file: test.file && resolve(test.file), names: namesOf(test), status, text });
    }
    note({ type: "end" });
    return true;
  };

  runner.on("start", () => {
    for (const test of wantedIn(runner.suite)) results.set(test, {});
    finish = () => [...results.values()].every(({ status }) => status) && write();
  });
  runner.on("suite", (suite) => (currentFile = suite.file));
  runner.on("test", (test) => (currentFile = test.file));
  runner.on("pass", (test) => record(test, "passed"));
  runner.on("pending", (test) => test.type === "test" && record(test, "skipped"));
  runner.on("fail", (failed, error) => {
    const text = [explain(error), ...compared(error ?? {})].join("\n");
    if (failed.type === "test") record(failed, "failed", text);
    else
      note({
        type: "fault",
        kind: "crash",
        file: failed.file ?? currentFile,
        text: failed.title + " failed.\n" + text,
      });
  });
  runner.once("end", write);
  // It comes last, as it rewrites the errors that it hears of.
  new Mocha.reporters.Spec(runner, options);
};
