import type { GitError } from "@brunchkit/git-workspace";
import type { Plan } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import { someOf } from "../report/wording.js";
import type { Origin } from "./origin.js";

/** Shorter texts are found everywhere, and say nothing by being found. */
const TELLING = 3;

/** A warning for each way in which agents could read examples that are meant to be held out. */
export function visibleExamples(
  plan: Plan,
  { origin, confined }: { origin: Origin | undefined; confined: boolean },
): Effect.Effect<string[], GitError> {
  return Effect.gen(function* () {
    const examples = plan.epics.flatMap((epic) => epic.examples);
    const warnings =
      examples.length > 0 && !confined
        ? ["Agents are unconfined, so they could find and read the held-out examples."]
        : [];
    const places = new Map<string, string[]>();
    for (const { id, run, expect } of origin ? examples : []) {
      const [input = "", output = ""] = [run.at(-1), expect.includes].map((text) => text?.split("\n")[0] ?? "");
      const words = [input, output, ...(input.length < TELLING || output.length < TELLING ? [id] : [])].filter(Boolean);
      const search = [
        "grep",
        "-z",
        "-l",
        "-I",
        "-F",
        "--all-match",
        ...words.flatMap((word) => ["-e", word]),
        origin?.base ?? "",
        "--",
      ];
      const found = origin && (yield* origin.repository.git(search, { allow: [1] }));
      const [file] =
        found?.stdout
          .split("\0")
          .filter(Boolean)
          .map((name) => name.slice(name.indexOf(":") + 1)) ?? [];
      if (file !== undefined) places.set(file, [...(places.get(file) ?? []), id]);
    }
    return [
      ...warnings,
      ...[...places].map(
        ([file, ids]) => `These examples are visible to agents, being in the tracked file ${file}: ${someOf(ids, 10)}.`,
      ),
    ];
  });
}
