// A reporter for `node --test` that appends one JSON line per event, so that a run which is stopped leaves its start.
import { appendFileSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { inspect } from "node:util";

const settings = JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8"));

const note = (event) => appendFileSync(settings.report, JSON.stringify(event) + "\n");
const show = (value) => inspect(value, { depth: 6, maxStringLength: 1000 });

function explain(error, depth = 0) {
  if (typeof error !== "object" || error === null) return String(error);
  if (error.code === "ERR_TEST_FAILURE") return explain(error.cause ?? error.message, depth);
  if (typeof error.message !== "string") return show(error);
  const frames = String(error.stack)
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  const shownAlready =
    error.generatedMessage === true && [error.expected, error.actual].every((value) => Object(value) !== value);
  const compared =
    !shownAlready && error.operator !== "fail" && (error.expected !== undefined || error.actual !== undefined);
  return [
    (error.name ?? "Error") + ": " + error.message.trimEnd(),
    ...(compared ? ["expected: " + show(error.expected), "actual: " + show(error.actual)] : []),
    ...frames,
    ...(error.cause !== undefined && depth < 3 ? ["caused by " + explain(error.cause, depth + 1)] : []),
  ].join("\n");
}

// oxlint-disable-next-line require-yield -- Node takes a generator for a reporter, and this one prints nothing
export default async function* (events) {
  // A test's own "file" is where test() was called, which may be a helper; output carries the file that was run.
  let file;
  let planned = false;
  const stderrLines = new Map();
  // Under --test-force-exit, Node 20 exits after the final plan without ending the stream.
  process.on("exit", () => planned && note({ type: "end" }));
  for await (const { type, data } of events) {
    const isFile =
      data?.nesting === 0 && data.line === 1 && data.column === 1 && resolve(String(data.name)) === data.file;
    if (type === "test:stdout") {
      file = resolve(data.file);
    } else if (type === "test:stderr") {
      stderrLines.set(data.file, (stderrLines.get(data.file) ?? 0) + 1);
      if (stderrLines.get(data.file) <= 2000)
        note({ type: "stderr", file: resolve(data.file), text: data.message.slice(0, 2000) });
    } else if (
      type === "test:diagnostic" &&
      /^(Error|Warning): .*(asynchronous activity|uncaughtException|unhandledRejection)/s.test(data.message)
    ) {
      note({ type: "stray", file, text: data.message });
    } else if (type === "test:plan" && data.nesting === 0) {
      planned = true;
    } else if (type === "test:start" && !isFile) {
      note({ type: "start", file, nesting: data.nesting, name: data.name });
    } else if (type === "test:pass" || type === "test:fail") {
      const error = data.details?.error;
      planned = false;
      note({
        type: isFile ? "file" : "result",
        file: isFile ? data.file : file,
        nesting: data.nesting,
        name: data.name,
        group: data.details?.type === "suite",
        passed: type === "test:pass",
        skipped: [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false),
        failure: error?.failureType,
        signal: error?.signal,
        text: error === undefined ? undefined : explain(error),
      });
    }
  }
}
