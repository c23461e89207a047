import path from "node:path";
import type { FoundGate } from "@brunchkit/toolchain-profiles/internal";
import { type FileFinder, type GateVerdict, judgeGate } from "@brunchkit/verdict/internal";
import type { CommitView } from "../commit-view.js";
import type { ChainRun, CommandRun } from "./gate-runs.js";

/** A gate that failed on a commit, and how it ended on the reference, if that has it. */
export interface ChainQuestion {
  readonly gate: FoundGate;
  readonly before: ChainRun | undefined;
  readonly after: ChainRun;
  /** The commit, and then the reference. */
  readonly views: readonly [CommitView, CommitView];
}

/** Judges a gate. Where a chain failed before too, each of its commands is judged by itself, so that none hides another. */
export function judgeChain({ gate, before, after, views }: ChainQuestion): GateVerdict & { readonly output: string } {
  const renames = renamesBetween(...views);
  const judge = (old: CommandRun | undefined, current: CommandRun, cwd: string): GateVerdict => {
    if (current.unrunnable && (old ? old.unrunnable : gate.origin === undefined)) return { status: "unverified" };
    const output = renames.reduce((text, [from, to]) => text.replaceAll(from, () => to), old?.output ?? "");
    const passed = old?.passed ?? true;
    const verdict = judgeGate({ before: { passed, output }, after: current, fileOf: fileFinder(views, cwd) });
    const onlyInTests =
      verdict.status === "failed" &&
      verdict.diagnostics.length > 0 &&
      verdict.diagnostics.every(({ file }) => IS_TEST.test(file));
    return gate.uninvited && !passed && onlyInTests ? { status: "excused" } : verdict;
  };
  if (!before || before.passed) return { ...judge(before, after, gate.cwd), output: after.output };

  const verdicts = gate.parts.flatMap(({ name, cwd, runsTests }) => {
    const current = after.parts.get(name);
    // What a runner prints cannot be compared, so it counts only if it passed before.
    return !current || current.passed || (runsTests && before.parts.get(name)?.passed === false)
      ? []
      : [{ ...judge(before.parts.get(name), current, cwd), output: current.output }];
  });
  const worst = ["failed", "unverified", "excused"].flatMap((status) =>
    verdicts.filter((each) => each.status === status),
  )[0];
  // Tests are judged one by one from the report, and not by what a runner prints.
  if (gate.runsTests) return worst?.status === "failed" ? worst : { status: "unverified", output: after.output };
  return worst ?? { ...judge(before, after, gate.cwd), output: after.output };
}

const IS_TEST = /(^|[/._-])(tests?|specs?|__tests__)[/._-]/;

/** Files that moved with their content unchanged, and so took their old diagnostics with them. */
export function renamesBetween(after: CommitView, before: CommitView): [from: string, to: string][] {
  const added = new Map(
    [...after.entries.values()]
      .filter((entry) => !before.entries.has(entry.path))
      .map((entry) => [entry.object, entry.path]),
  );
  return [...before.entries.values()].flatMap(({ path: from, object }) => {
    const to = after.entries.has(from) ? undefined : added.get(object);
    return to === undefined ? [] : [[from, to] as [string, string]];
  });
}

/** A tool names files from the folder that it runs in, which in a workspace may be any package's. */
export function fileFinder(views: readonly CommitView[], cwd: string): FileFinder {
  const exists = (file: string): boolean => views.some((view) => view.entries.has(file));
  const packages = new Set(
    views.flatMap((view) => [...view.listing.texts.keys()].map((file) => path.posix.dirname(file))),
  );
  const folders = [cwd, "", ...packages];
  return (word) =>
    word.includes(".") || word.includes("/")
      ? folders.map((folder) => path.posix.join(folder, word)).find(exists)
      : undefined;
}
