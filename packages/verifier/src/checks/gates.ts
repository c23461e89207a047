import path from "node:path";
import { type FileFinder, type GateRun, type GateVerdict, judgeGate } from "@brunchkit/verdict";
import * as Effect from "effect/Effect";
import { tailOf } from "../bench/bench.js";
import type { Workshop } from "../bench/workshop.js";
import { blameless, blaming, Breakdown, type Subject } from "../breakdown.js";
import type { CommitView } from "../commit-view.js";
import type { Checked } from "./test-runs.js";

/** What a gate made of a commit. */
export type GateCheck = GateVerdict & { readonly name: string; readonly output: string };

/** Exit codes with which a shell says that it found no program to run. */
const NOT_RUN = [126, 127];
/** Ended by a signal, or so a shell says of SIGABRT, SIGKILL and SIGSEGV. What it printed is only a part. */
const KILLED = [null, 134, 137, 139];

/** Makes the function that runs every gate on a commit, and compares a failure with the reference's. */
export function createGateChecker(workshop: Workshop): (subject: Subject) => Checked<GateCheck[]> {
  const { gates } = workshop.options;
  const known = new Map<string, GateRun[]>();

  const runAll = (commit: string, reinstall = false): ReturnType<typeof workshop.checking<GateRun[], Breakdown>> =>
    workshop.checking({ commit, reinstall }, (bench) =>
      Effect.forEach(gates, (gate) =>
        Effect.flatMap(bench.run(gate, "gate"), ({ exitCode, output }) =>
          [...NOT_RUN, ...KILLED].includes(exitCode)
            ? new Breakdown({
                purpose: "gate",
                hung: false,
                message: `The gate "${gate.name}" ${KILLED.includes(exitCode) ? "was killed" : "could not be run"}.\n${tailOf(output)}`,
              })
            : Effect.succeed({ passed: exitCode === 0, output: exitCode === 0 ? "" : output }),
        ),
      ),
    );

  const runsOn = ({ commit, reference }: Subject): Checked<GateRun[]> =>
    Effect.gen(function* () {
      const { tree } = yield* workshop.view(commit);
      const runs =
        known.get(tree) ?? (yield* blaming({ commit, reference }, runAll(commit), () => runAll(reference, true)));
      known.set(tree, runs);
      return runs;
    });

  return ({ commit, reference }) =>
    Effect.gen(function* () {
      if (gates.length === 0) return [];
      const after = yield* runsOn({ commit, reference });
      const before = after.every((run) => run.passed)
        ? after
        : yield* blameless(runsOn({ commit: reference, reference }));
      const views = [yield* workshop.view(commit), yield* workshop.view(reference)] as const;
      const renames = after.every((run) => run.passed) ? [] : renamesBetween(...views);
      return gates.map(({ name, cwd }, index) => {
        const [old, current] = [before[index] as GateRun, after[index] as GateRun];
        const output = renames.reduce((text, [from, to]) => text.replaceAll(from, () => to), old.output);
        return {
          name,
          output: tailOf(current.output),
          ...judgeGate({ before: { ...old, output }, after: current, fileOf: fileFinder(views, cwd) }),
        };
      });
    });
}

/** Files that moved with their content unchanged, and so took their old diagnostics with them. */
function renamesBetween(after: CommitView, before: CommitView): [from: string, to: string][] {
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
function fileFinder(views: readonly CommitView[], cwd: string): FileFinder {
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
