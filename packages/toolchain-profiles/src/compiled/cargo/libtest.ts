import type { TestCase } from "../../test-run.js";

/** How a test ended, under the name that Rust's harness gives it. */
export interface Result {
  readonly name: string;
  readonly status: TestCase["status"];
  readonly output: string;
}

const OPENING = /running (\d+) tests?\n/;
const SUMMARY = /\ntest result: (ok|FAILED)\. (\d+) passed; (\d+) failed; (\d+) ignored; 0 measured; 0 filtered out/g;

/** What a child process prints is not captured, and can come before a test's name or between the name and its result. */
const TEST = /test (\S+)(?: - should panic)? \.\.\. (ignored|FAILED)?/g;
const DOC_TEST = /^test (.+ \(line \d+\))(?: - [a-z ]+)? \.\.\. (ignored|FAILED)?/gm;

/** The results of a test binary. Undefined unless it reached its summary, and every count there is borne out. */
export const readBinary = (text: string): Result[] | undefined => readBlock(text, TEST);

/** The same for a crate's doc tests, which since the 2024 edition may come as more than one block. */
export function readDocTests(text: string): Result[] | undefined {
  const blocks = text.split(/(?<=filtered out; finished in [\d.]+s\n\n)(?=\nrunning \d+ tests?\n)/);
  const results = blocks.map((block) => readBlock(block, DOC_TEST));
  return results.every((each) => each !== undefined) ? results.flat() : undefined;
}

function readBlock(text: string, line: RegExp): Result[] | undefined {
  const opening = OPENING.exec(text);
  const summary = [...text.matchAll(SUMMARY)].at(-1);
  if (!opening || !summary) return undefined;
  // What failed tests printed comes after every result, under the first heading. The last heading lists their names.
  const [progress = "", ...failures] = text.slice(opening.index, summary.index).split("\nfailures:\n");
  // Another harness spoke inside this one, and the summary may be that one's.
  if (OPENING.test(progress.slice(opening[0].length))) return undefined;
  const failed = new Set([...(failures.at(-1) ?? "").matchAll(/^ {4}(.+)$/gm)].map((match) => match[1]));
  const outputs = failures.slice(0, -1).join("\nfailures:\n");

  const results = [...progress.matchAll(line)].map(({ 1: name = "", 2: word }): Result => {
    if (failed.has(name) || word === "FAILED") return { name, status: "failed", output: outputOf(outputs, name) };
    return { name, status: word === "ignored" ? "skipped" : "passed", output: "" };
  });
  const count = (status: Result["status"]): string => String(results.filter((each) => each.status === status).length);
  const counted = [count("failed") === "0" ? "ok" : "FAILED", count("passed"), count("failed"), count("skipped")];
  const agrees = Number(opening[1]) === results.length && counted.every((each, index) => each === summary[index + 1]);
  return agrees ? results : undefined;
}

function outputOf(outputs: string, name: string): string {
  const own = outputs.split(`---- ${name} stdout ----\n`)[1] ?? "";
  // A thread's number differs from run to run, which would make one failure look like two.
  return (own.split(/^---- .* stdout ----$/m)[0] ?? "")
    .replace(/^(thread '.*') \(\d+\)/gm, "$1")
    .replace(/^note: run with `RUST_BACKTRACE.*$/gm, "");
}
