import { isObject, type JsonObject, listOf, textOf, textsOf } from "../../parsed-data.js";
import type { RunnerOutput } from "../../profile.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { readEvents } from "../../reports/read-reports.js";
import { type Findings, settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";

/** Reads the lines that our reporter wrote while Jest ran. */
export function readJestReport(ended: RunnerOutput, checkout: string): TestRun {
  const { events, intact } = readEvents(ended.report);
  // One file can run in several projects; a fixed order keeps its repeated names the same from run to run.
  const order = (event: JsonObject): string => `${textOf(event.path)}\0${textOf(event.order)}`;
  const results = events.filter(({ type }) => type === "file").sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const files = results.map((result) => readFile(result, checkout));

  const key = (event: JsonObject): string => `${textOf(event.path)}\0${textOf(event.project)}`;
  const finished = new Set(results.map(key));
  const unfinished = events
    .filter((event) => event.type === "began" && !finished.has(key(event)))
    .map((event): Fault => {
      const message = "Jest ended while this file was running, as it does when something calls process.exit.";
      return { file: inCheckout(textOf(event.path), checkout) ?? "", kind: "crash", message };
    });
  const end = events.at(-1);
  const ofTheRun = textsOf(end?.type === "end" && end.error).map((text): Fault => ({
    file: "",
    kind: "crash",
    message: tidy(text, checkout),
  }));
  const found = {
    complete: intact && end?.finished === true && unfinished.length === 0,
    tests: files.flatMap((file) => file.tests),
    faults: [...files.flatMap((file) => file.faults), ...unfinished, ...ofTheRun],
  };
  return settleRun(found, ended, checkout);
}

function readFile(result: JsonObject, checkout: string): Omit<Findings, "complete"> {
  const file = inCheckout(textOf(result.path), checkout);
  if (file === undefined) {
    const message = `Jest ran ${textOf(result.path)}, which is outside the repository.`;
    return { tests: [], faults: [{ file: "", kind: "crash", message }] };
  }
  const tests = listOf(result.tests)
    .filter(isObject)
    .map(({ names, status, text }): TestCase => {
      const name = textsOf(names).join(" › ");
      if (status === "failed") return { file, name, status, message: tidy(textOf(text), checkout) };
      // Jest calls a test that `only` hides "pending", as it does a skipped one.
      return { file, name, status: status === "passed" ? status : "skipped" };
    });
  const faults = textsOf(result.error).map((error): Fault => {
    const message = tidy(error.replace(/^.*● .*Test suite failed to run.*$/m, "").replace(ADVICE, ""), checkout);
    return { file, kind: tests.length > 0 ? "crash" : kindOf(message, file), message };
  });
  return { tests, faults };
}

/** Twenty lines on configuring transforms, which would send an agent to files that it may not change. */
const ADVICE = /Jest encountered an unexpected token[^]*?Details:/;

/** TypeScript's codes from 1000 to 1999 are for grammar, but for these, which are about another module. */
const OF_ANOTHER_MODULE = /^1(192|195|205|259|261|149|361|362|479|484|485)$/;

/** Why a file yielded no tests, in the words of V8, Babel, SWC or ts-jest. */
function kindOf(message: string, file: string): Fault["kind"] {
  if (/must contain at least one test/.test(message)) return "syntax";
  if (/^(Jest worker encountered|A jest worker process|Call retries were exceeded)/.test(message)) return "crash";
  // A tool may name the file from Jest's root.
  const isOwn = (path: string): boolean => `/${file}`.endsWith(`/${path.trim()}`);

  const diagnostics = [...message.matchAll(/^(.+?)(?::\d+:\d+ -|\(\d+,\d+\):) error TS(\d+)/gm)];
  if (diagnostics.length > 0) {
    const isGrammar = (code: string): boolean => /^(1\d{3}|2451)$/.test(code) && !OF_ANOTHER_MODULE.test(code);
    return diagnostics.some(([, path = "", code = ""]) => isOwn(path) && isGrammar(code)) ? "syntax" : "load";
  }
  const named = CULPRITS.map((pattern) => pattern.exec(message)?.[1]).find((path) => path !== undefined);
  if (named !== undefined) return isOwn(named) ? "syntax" : "load";
  // V8 names no file when an ES module does not parse. It may be this one, which must not count as red.
  const ranOrLinked = /^\s+at |does not provide an export|Named export/m.test(message);
  return message.startsWith("SyntaxError") && !ranOrLinked ? "syntax" : "load";
}

const CULPRITS = [
  /^\s*SyntaxError: (.+?\.[cm]?[jt]sx?): /m,
  /^\s*(.+?\.[cm]?[jt]sx?):\d+\n[^]*?SyntaxError/m,
  // Babel 6 does not name the kind of error.
  /^\s*(\S.*?\.[cm]?jsx?): .* \(\d+:\d+\)$/m,
  /^Must use import to load ES Module: (.+)/,
  /(?:,-|╭─)\[(.+?):\d+:\d+\][^]*Syntax Error/,
];
