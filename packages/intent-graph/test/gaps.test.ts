import { describe, expect, it } from "vitest";
import { gapsOf, ruledOutIn, workOf } from "../src/index.js";
import { item, specOf } from "./specs.js";

const gaps = (...parts: Parameters<typeof specOf>) => gapsOf(specOf(...parts)).map(({ message }) => message);
const checked = "AC1 verifies R1";

describe("a spec's gaps", () => {
  it("include having no live requirement", () => {
    expect(gaps([item("R1", { shelved: "deferred" })])).toEqual(["The spec has no requirement."]);
  });

  it("include a requirement with no live criterion, and a criterion of nothing", () => {
    expect(gaps(["R1", item("AC1", { change: "removed" }), "AC2", "EX1"], [checked, "EX1 verifies R1"])).toEqual([
      "R1 has no criterion.",
      "AC2 verifies no requirement.",
    ]);
  });

  it("include an automated criterion that lacks contrasting examples", () => {
    const items = [
      "R1",
      item("AC1", { checkability: "automated" }),
      item("EX1", { polarity: "positive" }),
      item("EX2", { polarity: "negative" }),
    ];
    expect(gaps(items, [checked])).toEqual(["AC1 has no positive or negative example."]);
    expect(gaps(items, [checked, "EX1 verifies AC1"])).toEqual(["AC1 has no negative example."]);
    expect(gaps(items, [checked, "EX1 verifies AC1", "EX2 verifies AC1"])).toEqual([]);
  });

  it("include what no program can check, unless its requirement is finished", () => {
    const items = [item("AC1", { checkability: "manual" }), item("I1", { checkability: "unclear" })];
    const unclear = "I1 cannot be checked as it is worded.";
    expect(gaps(["R1", ...items], [checked])).toEqual(["AC1 can be checked only by a person.", unclear]);
    expect(gaps([item("R1", { done: true }), ...items], [checked])).toEqual([unclear]);
  });
});

describe("a requirement that is ruled out", () => {
  const edges = [checked, "CON1 rules_out R1"];

  it("is a contradiction, and no work", () => {
    const spec = specOf(["R1", "AC1", "CON1"], edges);
    expect(gapsOf(spec)).toMatchObject([{ kind: "contradiction", codes: ["R1", "CON1"] }]);
    expect(workOf(spec)).toMatchObject({ requirements: [], left: [{ reason: "it is ruled out by CON1" }] });
  });

  it("is no contradiction once it is shelved", () => {
    expect(gaps([item("R1", { shelved: "cancelled" }), "AC1", "CON1"], edges)).toEqual([
      "The spec has no requirement.",
    ]);
  });

  it("stands when what ruled it out is removed", () => {
    const spec = specOf(["R1", "AC1", item("CON1", { change: "removed" })], edges);
    expect([gapsOf(spec), ruledOutIn(spec).size, workOf(spec).left]).toEqual([[], 0, []]);
  });
});
