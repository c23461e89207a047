import type { Change } from "@brunchkit/intent-graph";
import { describe, expect, test } from "vitest";
import { scriptedAsker } from "../../../tools/testing/scripted-asker.js";
import { edit, link, remove, specOf, stored, thrownBy } from "./stores.js";

const confirm = (need: number) => ({ need, kind: "confirm", reason: "It holds." });
const reword = (need: number, content = "Suggested.") => ({ need, kind: "edit", reason: "A name.", content });
const reconciler = (...answers: (object[] | (() => object[]))[]) =>
  scriptedAsker({
    reconciler: answers.map((each) => () => ({ verdicts: typeof each === "function" ? each() : each })),
  });

describe("an edit", () => {
  test("raises needs one step along the policy, listed upstream first", () => {
    const { apply, needs } = stored(
      specOf(["AC1 derived_from D1", "AC1 verifies R1", "R1 depends_on D1", "D1 derived_from G1", "EX1 verifies AC1"]),
    );
    expect(apply(edit("D1")).needs.map(({ doubt }) => doubt)).toEqual(["may-be-superseded", "needs-confirming"]);
    expect(needs()).toEqual(["R1 by D1", "AC1 by D1"]);
  });

  test("lists first what rules or constrains, through items that are not in doubt", () => {
    const { apply, needs } = stored(
      specOf(["AC1 depends_on G1", "CON1 derived_from G1", "AC1 verifies R1", "CON1 constrains R1"]),
    );
    apply(edit("G1"));
    expect(needs()).toEqual(["CON1 by G1", "AC1 by G1"]);
  });

  test("raises none on what the same changeset rewords, nor when the words stay", () => {
    const { apply, needs } = stored(specOf(["AC1 verifies R1"]));
    apply(edit("R1"), edit("AC1"));
    apply({ op: "edit", code: "AC1", checkability: "manual" });
    expect(needs()).toEqual([]);
  });

  test("that settles a need goes onward, and not back", () => {
    const { apply, needs } = stored(specOf(["AC1 verifies R1", "EX1 verifies AC1"]));
    const seen = ["R1", "AC1", "EX1"].map((code) => (apply(edit(code)), needs()));
    expect(seen).toEqual([["AC1 by R1"], ["EX1 by AC1"], []]);
  });

  test("replaces the need of an earlier one, even with the edge gone, and undoing both closes it", () => {
    const { store, specId, apply, needs } = stored(specOf(["AC1 verifies R1"]));
    for (const change of [edit("R1"), link("AC1 verifies R1", "unlink"), edit("R1", "Third.")]) apply(change);
    expect(store.openNeeds(specId)).toMatchObject([{ needId: 2, before: "R1 as it was", after: "Third." }]);
    apply(edit("R1", "R1 as it was"));
    expect(needs()).toEqual([]);
  });

  test("that removes an item puts its neighbours in doubt", () => {
    const { needs } = stored(specOf(["AC1 verifies R1"])).apply(remove("R1"));
    expect(needs).toEqual([expect.objectContaining({ code: "AC1", before: "R1 as it was" })]);
    expect(needs[0]).not.toHaveProperty("after");
  });
});

describe("classification", () => {
  test("confirms, suggests or asks, and leaves the graph alone", async () => {
    const { store, specId, apply, read } = stored(specOf([1, 2, 3].map((n) => `AC${n} verifies R1`)));
    apply(edit("R1"));
    const before = read();
    const question = { need: 3, kind: "question", question: "Still?" };
    expect(store.hasUnclassifiedNeeds(specId)).toBe(true);
    const agents = reconciler([confirm(1), reword(2, "AC2 as it was")], [confirm(1), reword(2), question]);
    expect(await store.classifyNeeds(specId, agents)).toMatchObject({
      confirmed: 1,
      needs: [
        { code: "AC2", verdict: { kind: "edit", content: "Suggested." } },
        { code: "AC3", verdict: { kind: "question" } },
      ],
    });
    expect(agents.refusals).toEqual([
      expect.stringMatching(/changes nothing/),
      "Need 3 must have exactly one verdict.",
    ]);
    expect([read(), store.hasUnclassifiedNeeds(specId)]).toEqual([before, false]);
  });

  test.each([
    ["the cause", edit("R1", "Third."), [2]],
    ["another item that it rests on", edit("R2"), [1, 2]],
  ])("drops a verdict that arrives after an edit to %s, and asks again", async (_, change, open) => {
    const { store, specId, apply } = stored(specOf(["AC1 verifies R1", "AC1 verifies R2"]));
    apply(edit("R1"));
    const agents = reconciler(
      () => (apply(change), [confirm(1)]),
      open.map((need) => reword(need)),
    );
    const { confirmed, needs } = await store.classifyNeeds(specId, agents);
    expect([confirmed, needs.map(({ needId }) => needId)]).toEqual([0, open]);
  });

  test("withdraws a suggestion that was made before another change bore on its item", async () => {
    const { store, specId, apply } = stored(specOf(["AC1 verifies R1", "AC1 verifies R2"]));
    apply(edit("R1"));
    await store.classifyNeeds(specId, reconciler([reword(1)]));
    apply(edit("R2"));
    expect(store.openNeeds(specId).map(({ causedBy, verdict }) => [causedBy, verdict])).toEqual([
      ["R1", undefined],
      ["R2", undefined],
    ]);
    const stale = () => store.resolveNeed({ specId, needId: 1, action: "apply", author: "Ada" });
    expect(thrownBy(stale)).toMatchObject({ code: "unknown-need" });
  });

  test("by two at once keeps the first verdict, which a person may have read", async () => {
    const { store, specId, apply } = stored(specOf(["AC1 verifies R1"]));
    apply(edit("R1"));
    await Promise.all(
      ["First.", "Second."].map((words) => store.classifyNeeds(specId, reconciler([reword(1, words)]))),
    );
    expect(store.openNeeds(specId)).toMatchObject([{ verdict: { content: "First." } }]);
  });

  test("asks the person about what is too long to show an agent whole", async () => {
    const { store, specId, apply } = stored(specOf(["AC1 verifies R1"]));
    apply(edit("R1", "long ".repeat(10_000)));
    expect((await store.classifyNeeds(specId, reconciler())).needs).toMatchObject([{ verdict: { kind: "question" } }]);
  });

  test("keeps the batches that were done when the agent fails", async () => {
    const numbers = Array.from({ length: 13 }, (_, n) => n + 1);
    const { store, specId, apply, needs } = stored(specOf(numbers.map((n) => `AC${n} verifies R1`)));
    apply(edit("R1"));
    await expect(store.classifyNeeds(specId, reconciler(numbers.map(confirm)))).rejects.toThrow(/no valid answer/);
    expect(needs()).toEqual(["AC13 by R1"]);
  });
});

describe("a need", () => {
  test.each([
    ["confirm", undefined, "AC1 as it was", []],
    ["apply", undefined, "Suggested.", ["EX1 by AC1"]],
    ["edit", "Mine.", "Mine.", ["EX1 by AC1"]],
    ["remove", undefined, undefined, ["R1 by AC1", "EX1 by AC1"]],
  ] as const)("is settled by %s", async (action, content, words, next) => {
    const { store, specId, apply, read, needs } = stored(specOf(["AC1 verifies R1", "EX1 verifies AC1"]));
    apply(edit("R1"));
    await store.classifyNeeds(specId, reconciler([reword(1)]));
    store.resolveNeed({ specId, needId: 1, action, content, author: "Ada" });
    expect([read().items.find(({ code }) => code === "AC1")?.content, needs()]).toEqual([words, next]);
  });

  test.each([{ action: "apply" }, { action: "edit" }, { action: "confirm", content: "Lost?" }] as const)(
    "stays open after %o",
    (resolution) => {
      const { store, specId, apply, needs } = stored(specOf(["AC1 verifies R1"]));
      apply(edit("R1"));
      const resolve = () => store.resolveNeed({ specId, needId: 1, author: "Ada", ...resolution });
      expect([thrownBy(resolve), needs()]).toMatchObject([{ code: "bad-resolution" }, ["AC1 by R1"]]);
    },
  );
});

describe("a planned slice", () => {
  function staleAfter(changes: Change[]) {
    const { store, specId, apply } = stored(specOf(["AC1 verifies R1", "AC2 verifies R2", "AC3", "D1"]));
    const slices = ["R1", "R2"].map((code) => ({ id: `for-${code}`, derived_from: [code] }));
    store.recordPlanning(specId, { revision: 1, key: "plan", slices });
    for (const change of changes) apply(change);
    return store.staleSlices(specId, store.planningsOf(specId)[0]!);
  }

  test.each<[string, Change, string[]]>([
    ["its requirement is reworded", edit("R1"), ["R1"]],
    ["its requirement is removed", remove("R1"), ["R1", "AC1"]],
    ["its requirement is ruled out", link("D1 rules_out R1"), ["D1"]],
    ["a criterion is reworded", edit("AC1"), ["AC1"]],
    ["a criterion is removed", remove("AC1"), ["AC1"]],
    ["a criterion is added", link("AC3 verifies R1"), ["AC3"]],
  ])("is stale when %s", (_, change, causedBy) => {
    expect(staleAfter([change])).toEqual([{ slice: "for-R1", causedBy }]);
  });

  test("is not stale after edits elsewhere, or edits that were undone", () => {
    const undone = [edit("R1"), edit("R1", "R1 as it was"), link("AC1 verifies R1", "unlink"), link("AC1 verifies R1")];
    expect(staleAfter([edit("D1"), ...undone])).toEqual([]);
  });
});
