import { listOf, parseObject, textOf } from "../../json.js";
import type { Place, RunnerOutput } from "../../profile.js";
import { join } from "../../repo-path.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestRun } from "../../test-run.js";
import { type Part, readTranscript } from "../transcript.js";
import { declaredTests } from "./declared-tests.js";
import { packageResults } from "./package-results.js";
import { readRound } from "./round.js";

/** Reads what the test script wrote. With a `target`, only that file's tests were asked for. */
export function readGoReport(
  ended: RunnerOutput,
  { place, cwd, target }: { place: Place; cwd: string; target: string | undefined },
): TestRun {
  const { checkout, listing } = place;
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
    const [sources, testFiles] = [files("GoFiles", "CgoFiles"), files("TestGoFiles", "XTestGoFiles")];
    return sources.length + testFiles.length === 0 ? [] : [{ name: textOf(json.ImportPath), sources, testFiles }];
  });
}
