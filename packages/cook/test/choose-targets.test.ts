import { expect, test } from "vitest";
import { requestResultIn } from "../src/agents/request-result.js";
import { chooseTargets } from "../src/request/choose-targets.js";

const OLD = "tests/old.test.js";
const SUGGESTED = "tests/new.test.js";
const OFFERED = "tests/new-more.test.js";
const OTHER = "tests/other.test.js";

function choose({ result = {}, wrote = [], work = {}, wasRed = false }) {
  const present = [OLD, ...wrote];
  return chooseTargets({
    said: requestResultIn(result),
    changes: wrote.map((path: string) => ({ path, kind: path === OLD ? "modified" : "added" })),
    work,
    suggested: [SUGGESTED],
    offered: [OFFERED],
    wasRed,
    isOld: (path) => path === OLD,
    problemOf: (path) => (present.includes(path) && path.startsWith("tests/") ? undefined : "it is no test."),
  });
}

test.each([
  ["those that it names", { result: { targets: [`./${OLD}`] }, wrote: [OLD, SUGGESTED] }, [OLD]],
  ["one that it names as text", { result: { targets: OLD } }, [OLD]],
  ["the suggested one, if it wrote that", { wrote: [SUGGESTED, OTHER] }, [SUGGESTED]],
  ["the tests that it wrote, if it named none", { wrote: [OLD, OFFERED, "src/a.js"] }, [OLD]],
  ["those of its last turn", { work: { targets: [OLD] }, wrote: [OTHER] }, [OLD]],
  ["the suggested one, for red to refuse, if it did nothing", {}, [SUGGESTED]],
  [
    "those that it names, though it also says that there can be none",
    { result: { targets: [OLD], noTest: "x" } },
    [OLD],
  ],
  [
    "the tests that it wrote after once saying that there could be none",
    { work: { noTest: "x" }, wrote: [OLD] },
    [OLD],
  ],
])("a request's targets are %s", (_, turn, targets) => {
  expect(choose(turn)).toMatchObject({ targets, noTest: undefined });
});

test("source and missing files are no targets, and the writer is told why", () => {
  const { targets, refusals } = choose({ result: { targets: ["src/a.js", "../x", OLD] }, wrote: ["src/a.js"] });

  expect(targets).toEqual([OLD]);
  expect(refusals).toEqual(["src/a.js cannot be a target: it is no test.", "../x cannot be a target: it is no test."]);
});

test("a request needs no test if its writer says why, but not once tests have failed for it", () => {
  const result = { noTest: "It is a rename." };

  expect(choose({ result })).toMatchObject({ targets: [], noTest: "It is a rename." });
  expect(choose({ result, work: { targets: [OLD] }, wasRed: true })).toMatchObject({
    targets: [OLD],
    noTest: undefined,
    refusals: [expect.stringContaining("already failed")],
  });
});

test("only a new file that is no target can hold held-back cases", () => {
  const result = { targets: [OFFERED], heldBack: [OLD, OTHER] };

  expect(choose({ result, wrote: [OLD, OTHER, OFFERED] }).heldBack).toEqual([OTHER]);
});

test("a cause stands until another is given", () => {
  expect(choose({ work: { cause: "first" } }).cause).toBe("first");
  expect(choose({ work: { cause: "first" }, result: { cause: "second" } }).cause).toBe("second");
});
