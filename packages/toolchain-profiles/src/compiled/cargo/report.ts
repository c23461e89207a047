import type { ProjectContext, RunnerOutput } from "../../profile.js";
import { join } from "../../repo-path.js";
import { inCheckout, tidy } from "../../reports/message.js";
import { settleRun } from "../../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../../test-run.js";
import { readTranscript } from "../script-report.js";
import { readCargoOutput, type Section } from "./cargo-output.js";
import { hostOf } from "./crate.js";
import { readBinary, readDocTests, type Result } from "./libtest.js";
import { docTestId, type TestId, unitTestId } from "./test-ids.js";
import type { CargoWorkspace } from "./workspaces.js";

/** Cargo's ways of saying that what was asked for is no part of the suite. */
const LEFT_OUT = /^error: (target .* requires the features|no \w+ target named|no library targets|doc tests are not)/m;

/** Not the code's fault, though it comes as a compile error. */
const NO_LINKER = /^error: linker `.*` not found/m;

/** Reads what a workspace's test script wrote. */
export function readCargoReport(ended: RunnerOutput, context: ProjectContext, workspace: CargoWorkspace): TestRun {
  const { checkout } = context;
  const { parts, whole } = readTranscript(ended.report);
  const runs = parts.flatMap(({ kind, subject, text }) =>
    kind === "run" ? { subject, ...readCargoOutput(text) } : [],
  );
  const fileOf = (root: string): string => join(inCheckout(root, checkout) ?? join(workspace.folder, "Cargo.toml"));
  const readSection = sectionReader(context, workspace);
  const tests: TestCase[] = [];
  const faults = new Map<string, Fault>();
  const blame = (file: string, kind: Fault["kind"], text: string): void => {
    if (!faults.has(file)) faults.set(file, { file, kind, message: tidy(text, checkout) });
  };

  for (const { kind, subject, text } of parts) {
    if (kind === "syntax" && /^error/m.test(text) && text.includes("<anon>:"))
      blame(subject, "syntax", text.replaceAll("<anon>", subject).replaceAll("#![cfg(any())] ", ""));
  }
  // The run of everything comes last here, so that a file's own run has the first word on it.
  for (const run of [
    ...runs.filter(({ subject }) => subject !== ""),
    ...runs.filter(({ subject }) => subject === ""),
  ]) {
    if (run.built === false) {
      const why = [...new Set(run.errors.map(({ text }) => text))].join("") || run.said;
      if (run.subject !== "") blame(run.subject, "load", why);
      // Cargo stops at whichever error it meets first, so this one counts only if no run of one binary met any.
      else if (faults.size === 0) blame(fileOf(run.errors[0]?.root ?? ""), "load", why);
    }
    for (const section of run.sections) {
      const found = readSection(section, fileOf(section.root));
      tests.push(...found.tests);
      if (found.crash !== undefined) blame(fileOf(section.root), "crash", `${found.crash}\n${section.text}`);
    }
  }
  // A module's tests are lost with the binary that it is a part of. Each that was asked for has a `syntax` part.
  for (const { subject } of parts.filter(({ kind }) => kind === "syntax")) {
    const lost = faults.get(hostOf(workspace.crates, subject)?.file ?? "");
    if (lost) blame(subject, lost.kind, lost.message);
  }
  const complete =
    whole &&
    runs.every(({ built, said }) => built !== undefined || LEFT_OUT.test(said)) &&
    !runs.some(({ errors }) => errors.some(({ text }) => NO_LINKER.test(text)));
  const stdout = runs.at(-1)?.said ?? "";
  return settleRun({ complete, tests, faults: [...faults.values()] }, { ...ended, stdout }, checkout);
}

function sectionReader(
  { checkout, listing }: ProjectContext,
  workspace: CargoWorkspace,
): (section: Section, root: string) => { tests: TestCase[]; crash: string | undefined } {
  const binaries = new Map(workspace.crates.flatMap((crate) => crate.binaries).map((each) => [each.file, each]));
  const files = new Set(listing.files);
  // Nothing that a source file holds may pass for a test of a target.
  const isSource = (file: string): boolean => files.has(file) && binaries.get(file)?.kind !== "test";

  return ({ isDoc, text }, root) => {
    const binary = binaries.get(root);
    const failed = /^error: (doc)?test failed, to rerun pass/m.test(text);
    if (!isDoc && binary?.harness === false)
      return { tests: [], crash: failed ? "Its own harness failed." : undefined };
    const results = isDoc ? readDocTests(text) : readBinary(text);
    if (!results)
      return { tests: [], crash: "The tests ended early, or their summary does not agree with their results." };

    const idOf = ({ name }: Result): TestId & { line?: number } => {
      const isModule = (file: string): boolean => files.has(file) && hostOf(workspace.crates, file) === binary;
      if (!isDoc) return unitTestId(name, root, binary?.kind === "test" ? isModule : isSource);
      const id = docTestId(name, checkout, workspace.folder);
      return isSource(id.file) ? id : { ...id, file: root };
    };
    const tests = results
      .map((result) => ({ ...result, ...idOf(result) }))
      // Threads finish in any order, and a repeated name is numbered by its place.
      .sort((a, b) => (a.name === b.name ? (a.line ?? 0) - (b.line ?? 0) : a.name < b.name ? -1 : 1))
      .map(({ file, name, status, output }): TestCase =>
        status === "failed" ? { file, name, status, message: tidy(output, checkout) } : { file, name, status },
      );
    const unexplained = failed && !tests.some(({ status }) => status === "failed");
    return { tests, crash: unexplained ? "The test binary failed after its last test." : undefined };
  };
}
