// Listens to AVA's own events. AVA takes no reporter, and its TAP neither names a test's file nor says which file
// failed to load.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const { join } = require("node:path");
const { explain, isWanted, leaveNodeOptions, note, noteUnloaded, startedFrom } = require("./file-events.cjs");

const ava = startedFrom("ava");
if (ava) {
  leaveNodeOptions();
  if (ava.major >= 4) listenTo((await import(pathToFileURL(join(ava.folder, "lib/api.js")))).default);
  else whenRequired(join(ava.folder, ava.major >= 2 ? "lib/api.js" : "api.js"), listenTo);
}

// Before version 4, the module cannot be loaded until AVA has read its config.
function whenRequired(file, use) {
  const load = require.extensions[".js"];
  require.extensions[".js"] = (module, name) => {
    load(module, name);
    if (name === file) use(module.exports);
  };
}

function listenTo(Api) {
  const { run } = Api.prototype;
  Api.prototype.run = async function (...args) {
    const files = new Map();
    this.options.failFast = false;
    this.on("run", (event) => {
      const plan = event.data ?? event;
      // AVA goes on to run this very list.
      plan.files.splice(0, Infinity, ...plan.files.filter(isWanted));
      for (const file of plan.files) files.set(file, { tests: new Map(), faults: [], stderr: "" });
      plan.status.on("stateChange", (change) => follow(change.data ?? change, files));
    });
    const status = await run.apply(this, args);
    for (const [file, seen] of files) write(file, seen);
    note({ type: "end" });
    if (files.size === 0) process.on("exit", () => (process.exitCode = 0));
    return status;
  };
}

function describe(error) {
  const details = (error.formattedDetails ?? error.values ?? []).flatMap(({ label, formatted }) => [label, formatted]);
  return [error.formattedError ?? error.formatted ?? explain(error), ...details].join("\n");
}

function follow({ type, testFile, title, err, ...event }, files) {
  const seen = files.get(testFile);
  if (!seen) return err && note({ type: "fault", kind: "crash", text: describe(err) });
  // A test that is declared and never selected is hidden by .only or by "match".
  if (type === "declared-test") seen.tests.set(title, { status: "skipped" });
  else if (type === "selected-test") {
    seen.started = true;
    if (!event.skip && !event.todo)
      seen.tests.set(title, { status: "failed", text: "The test did not run to its end." });
  } else if (type === "test-passed") seen.tests.set(title, { status: event.knownFailing ? "skipped" : "passed" });
  else if (type === "test-failed") seen.tests.set(title, { status: "failed", text: describe(err) });
  else if (type === "worker-stderr") seen.stderr = (seen.stderr + Buffer.from(event.chunk)).slice(-4000);
  else if (type === "process-exit")
    seen.faults.push("process.exit was called before AVA had finished.\n" + event.stack);
  else if (type === "uncaught-exception" && !seen.started) seen.unloaded ??= describe(err);
  else if (err) seen.faults.push([title ?? type, describe(err)].join("\n"));
  else if (type === "worker-failed") seen.died = event.signal ?? event.nonZeroExitCode;
  else if (type === "worker-finished") seen.timedOut = event.forcedExit;
}

function write(file, { tests, faults, stderr, unloaded, died, timedOut }) {
  const fault = (kind, text) => note({ type: "fault", kind, file, text });
  if (unloaded !== undefined) return noteUnloaded(file, unloaded);
  for (const [title, result] of tests) note({ type: "test", file, names: [title], ...result });
  if (faults.length > 0) faults.forEach((text) => fault("crash", text));
  else if (died !== undefined) fault("crash", file + " exited with " + died + ".\n" + stderr);
  else if (tests.size === 0) fault("syntax", file + " has no tests.");
  else if (timedOut) fault("crash", file + " did not end in time.");
}
