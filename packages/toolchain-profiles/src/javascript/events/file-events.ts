import { type JsonObject, textOf, textsOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { eventsByFile, readEvents } from "../../reports/read-reports.js";
import { type Findings, settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";
import { parseSource } from "../config/parse-source.js";

/** What is particular to one runner's report. */
export interface Dialect {
  /** What the runner prints when it finds no test file, and takes that for an error. */
  readonly noFiles?: RegExp;
  /** Turns one file's events of the runner's own kinds into the common ones. */
  readonly translate?: (events: readonly JsonObject[]) => readonly JsonObject[];
}

/**
 * Reads a report with one event on each line. Each but the last, `end`, has the absolute path of a test `file`:
 * `began` and `ended`; `test`, with `names`, a `status` and a `text`; `fault`, with a `kind`, a `text` and, if the
 * file did not load, its `source`.
 */
export function readFileEvents(ended: RunnerOutput, checkout: string, dialect: Dialect = {}): TestRun {
  const { events, intact } = readEvents(ended.report);
  const byFile = eventsByFile(events);
  if (byFile.length === 0 && ended.exitCode !== null && dialect.noFiles?.test(ended.stderr + ended.stdout)) {
    return { complete: true, exitedClean: true, tests: [], faults: [] };
  }
  const files = byFile.map(([path, own]) => readFile(path, dialect.translate?.(own) ?? own, checkout));
  const complete = intact && events.some(({ type }) => type === "end");
  const found = { complete, tests: files.flatMap((file) => file.tests), faults: files.flatMap((file) => file.faults) };
  return settleRun(found, ended, checkout);
}

function readFile(path: string, events: readonly JsonObject[], checkout: string): Omit<Findings, "complete"> {
  const file = inCheckout(path, checkout) ?? "";
  const of = (type: string) => events.filter((event) => event.type === type);
  const faults = of("fault").map(({ kind, text, source }): Fault => {
    const message = tidy(textOf(text), checkout);
    if (kind === "load") return { file, kind: whyUnloaded(file, textOf(source), message), message };
    return { file, kind: kind === "syntax" ? kind : "crash", message };
  });
  const crash = (message: string) => faults.push({ file, kind: "crash", message });
  if (of("began").length > of("ended").length && faults.length === 0) crash(`${file} never reached its end.`);
  if (file === "" && of("test").length > 0)
    crash(`The runner ran tests that are in no file of the repository. ${path}`);

  const tests = of("test").map(({ names, status, text }): TestCase => {
    const name = tidy(textsOf(names).join(" › "), checkout);
    if (status === "passed" || status === "skipped") return { file, name, status };
    return { file, name, status: "failed", message: tidy(textOf(text), checkout) };
  });
  return { tests: file === "" ? [] : tests, faults };
}

/** How V8, Babel, esbuild, SWC and TypeScript say that some file does not parse. */
const UNPARSED = /SyntaxError|Syntax Error|Transform failed|\bTS(1\d{3}|2451)\b|ERR_INVALID_TYPESCRIPT_SYNTAX/;

/** V8 calls these a SyntaxError too, though they are about another module. */
const UNLINKED = /does not provide an export named|Named export .* not found|conflicting star exports/;

/**
 * Whether a test file that did not load is itself unsound. A loader often does not say which file it could not parse,
 * so the test's own text is parsed here. `message` has paths from the repository root.
 */
function whyUnloaded(file: string, source: string, message: string): "syntax" | "load" {
  if (UNPARSED.test(message) && !parseSource(file, source)) return "syntax";
  const lines = message.split("\n");
  // What is valid in some dialect may not be in this project's: `import` in CommonJS, say, or JSX.
  const isShown = lines[0]?.replace(/:\d+$/, "") === file && /^SyntaxError/m.test(message) && !UNLINKED.test(message);
  const isUnknown = lines.some((line) => line.includes("Unknown file extension") && line.endsWith(` for ${file}`));
  const firstFrame = lines.find((line) => /^\s+at /.test(line)) ?? "";
  const isCommonJs = /is not defined in ES module scope/.test(message) && firstFrame.includes(` ${file}:`);
  return isShown || isUnknown || isCommonJs ? "syntax" : "load";
}
