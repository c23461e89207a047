import type { Mutant } from "@brunchkit/mutation";
import type { Fate } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { tryMutants } from "../src/mutants/try-mutants.js";

/** A file whose mutants and tripwire each have their own fate as their text. */
const sourceOf = (file: string, fates: Fate[], loaded = true, kinds: Mutant["kind"][] = []) => ({
  file,
  text: "",
  tripwire: loaded ? "invalid" : "survived",
  mutants: fates.map((replacement, index): Mutant => {
    const kind = kinds[index] ?? "operator";
    return { file, line: index + 1, kind, change: "", within: "", start: 0, end: 0, replacement };
  }),
});

function biteOf(sources: ReturnType<typeof sourceOf>[], { unmutated = [] as string[], ...limits } = {}) {
  let attempts = 0;
  const flakes = ["killed"];
  const attempt = (files: Record<string, string>) =>
    Effect.sync(() => {
      attempts += 1;
      const [file, text] = Object.entries(files)[0]!;
      if (unmutated.includes(file)) return file.startsWith("used") ? "invalid" : "survived";
      return (text === "flaky" ? (flakes.pop() ?? "survived") : text) as Fate;
    });
  const trials = { attempt, maxRuns: 19, hasTime: Effect.succeed(true), seed: "s", untilKill: false, ...limits };
  const bite = Effect.runSync(tryMutants({ sources, leftOut: [], unmutated }, trials));
  expect(bite.runs).toBe(attempts);
  return bite;
}

const times = (count: number, fate: Fate) => Array<Fate>(count).fill(fate);

test("a mutant that does not compile is neither killed nor surviving", () => {
  const bite = biteOf([sourceOf("a", ["killed", "invalid", "survived"])]);
  expect(bite).toMatchObject({ possible: 3, tried: 2, killed: 1, survived: [{ file: "a", line: 3 }] });
});

test.each([1, 2, 30])("the runs are bounded, with the mutants in %i files", (count) => {
  const sources = Array.from({ length: count }, (_, index) => sourceOf(`f${index}`, times(40, "survived")));
  expect(biteOf(sources).runs).toBeLessThanOrEqual(19);
});

test("a file that no test loads is named, is not counted, and costs two runs", () => {
  const bite = biteOf([sourceOf("a", times(2, "killed")), sourceOf("b", times(9, "survived"), false)]);
  expect(bite).toMatchObject({ tried: 2, killed: 2, survived: [], unloaded: ["b"], runs: 4 });
});

test("if no changed file is loaded, their survivors count", () => {
  const bite = biteOf([sourceOf("b", times(9, "survived"), false)]);
  expect(bite).toMatchObject({ tried: 1, killed: 0, unloaded: ["b"] });
});

test("they do not if the tests load a changed file that could not be mutated", () => {
  const sources = [sourceOf("b", ["survived"], false)];
  expect(biteOf(sources, { unmutated: ["used.vue"] })).toMatchObject({ tried: 0, unloaded: ["b"] });
  expect(biteOf(sources, { unmutated: ["idle.sh"] })).toMatchObject({ tried: 1, killed: 0 });
});

test("a lone kill counts only if it happens again", () => {
  expect(biteOf([sourceOf("a", ["survived", "flaky" as Fate])])).toMatchObject({ tried: 2, killed: 0 });
});

test("a whole body is tried before it is said that nothing is killed", () => {
  const kinds = [...Array<Mutant["kind"]>(60).fill("condition"), "body" as const];
  expect(biteOf([sourceOf("a", [...times(60, "survived"), "killed"], true, kinds)]).killed).toBe(1);
});

test("it stops at the first kill if asked to, and says when time ran out", () => {
  const sources = [sourceOf("a", times(9, "killed"))];
  expect(biteOf(sources, { untilKill: true } as object).runs).toBe(1);
  expect(biteOf(sources, { hasTime: Effect.succeed(false) } as object)).toMatchObject({
    runs: 0,
    leftOut: [expect.stringContaining("time limit")],
  });
});
