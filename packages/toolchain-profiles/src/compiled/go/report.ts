import { listOf, parseObject, textOf } from "../../parsed-data.js";
import type { ProjectContext, RunnerOutput } from "../../profile.js";
import { join } from "../../repo-path.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestRun } from "../../test-run.js";
import { type Part, readTranscript } from "../script-report.js";
import { endAt } from "../source-code.js";
import { packageResults } from "./package-results.js";
import { readRound } from "./round.js";

/** Reads what the test script wrote. With a `target`, only that file's tests were asked for. */
export function readGoReport(
  ended: RunnerOutput,
  { context, cwd, target }: { context: ProjectContext; cwd: string; target: string | undefined },
): TestRun {
  const { checkout, listing } = context;
  const { parts, whole } = readTranscript(ended.report);
  const of = (kind: string): Part[] => parts.filter((part) => part.kind === kind);
  const rounds = of("round").map(({ text }) => readRound(text));
  const complaints = rounds.flatMap((round) => round.complaints);

  const aside = of("aside").map(({ subject, text }): Fault => {
    const file = inCheckout(subject, checkout) ?? join(cwd, subject);
    if (text.includes(`${subject}:`)) return { file, kind: "syntax", message: tidy(text, checkout) };
    const complaint = complaints.find((each) => `\n${each}`.includes(`\n${subject}:`));
    return { file, kind: "load", message: tidy(complaint ?? "", checkout) };
  });

  const packages = listedPackages(of("packages")[0]?.text ?? "", checkout).map(({ name, sources, testFiles }) => {
    const wanted = testFiles.filter((file) => file === (target ?? file) && !aside.some((each) => each.file === file));
    return {
      attempts: rounds.flatMap((round) => round.packages.get(name) ?? []),
      declared: new Map(testFiles.map((file) => [file, declaredTests(listing.texts.get(file) ?? "")])),
      wanted,
      standIn: target === undefined ? (sources[0] ?? wanted[0]) : undefined,
    };
  });
  const results = packages.map((each) => packageResults(each, checkout));
  const found = {
    complete:
      whole &&
      packages.every(
        ({ attempts, wanted }) =>
          (attempts.length > 0 || wanted.length === 0) && attempts.every(({ end }) => end !== "cut"),
      ),
    tests: results.flatMap(({ tests }) => tests),
    faults: [...aside, ...results.flatMap(({ faults }) => faults)],
  };
  return settleRun(found, { ...ended, stdout: complaints.join("") }, checkout);
}

/** Reads `go list -json`, which prints one indented object after another. */
function listedPackages(text: string, checkout: string): { name: string; sources: string[]; testFiles: string[] }[] {
  return text.split(/(?<=^\})\n/m).flatMap((each) => {
    const json = parseObject(each);
    const folder = json && inCheckout(`${textOf(json.Dir)}/`, checkout);
    if (!json || folder === undefined) return [];
    const files = (...keys: string[]): string[] =>
      keys.flatMap((key) => listOf(json[key]).map((file) => join(folder, textOf(file))));
    const sources = files("GoFiles", "CgoFiles");
    const testFiles = files("TestGoFiles", "XTestGoFiles");
    return sources.length + testFiles.length === 0 ? [] : [{ name: textOf(json.ImportPath), sources, testFiles }];
  });
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const DECLARATION = /\bfunc\s+((?:Test|Fuzz|Example)(?!\p{Ll})[\p{L}\p{Nd}_]*)\s*\(([^)]*)\)/gu;

/** The functions of a test file that `go test` runs: tests, fuzz tests, and examples that state their output. */
export function declaredTests(source: string): string[] {
  // An example's output comment leaves a mark that cannot be in Go code.
  const code = source.replace(COMMENT_OR_LITERAL, (text) =>
    /^\/[/*]\s*(unordered )?output:/i.test(text) ? "\0" : " ",
  );
  return [...code.matchAll(DECLARATION)].flatMap(({ 1: name = "", 2: parameters = "", index }) => {
    if (name === "TestMain" && !/\bT\s*,?\s*$/.test(parameters)) return [];
    if (name.startsWith("Example") && !code.slice(index, endAt(code, index, "}")).includes("\0")) return [];
    return [name];
  });
}
