import path from "node:path";
import { type Change, gapsOf } from "@brunchkit/intent-graph";
import { describe, expect, test } from "vitest";
import {
  CANDIDATES,
  checksOf,
  CRITIQUES,
  IDEA,
  OBSERVED,
  QUESTION,
  requirement,
  review,
} from "../../../tools/testing/notes-interview.js";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { interview } from "./interviews.js";
import { edit, link, opened, remove, SIGNED, specOf, stored, thrownBy } from "./stores.js";

const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

function imported(...spec: Parameters<typeof specOf>) {
  const made = stored(specOf(...spec));
  return { ...made, ...interview(made.store, made.specId) };
}

test("four phases make a complete spec, with the store closed and opened between turns", async () => {
  const root = scratchFolder();
  let store = opened(root);
  const specId = store.createSpec();
  const resumed = () => (store.close(), interview((store = opened(root)), specId));
  expect(await resumed().ready()).toMatchObject({ asked: [], last: { kind: "question" }, waitingFor: "person" });
  const steps = [
    [{ text: IDEA }, QUESTION, "grounding question"],
    [{ option: 1 }, { summary: "Local search." }, "grounding summary"],
    [{ action: "accept" }, { summary: "An index." }, "design summary"],
    [{ action: "accept" }, review(requirement()), "requirements review"],
    [{ comments: { R1: "Titles too." } }, review(requirement("Titles are searched too.")), "requirements review"],
    [{ action: "accept" }, review(checksOf("R1")), "criteria review"],
  ] as const;
  for (const [response, answer, expected] of steps) {
    resumed().say(response);
    const { last } = await resumed().ready({
      interviewer: [answer],
      ...("text" in response && { observer: [OBSERVED] }),
    });
    expect(`${last?.phase} ${last?.kind}`).toBe(expected);
    expect(await resumed().ready()).toMatchObject({ asked: [], last });
  }
  const { say, spec, codes } = resumed();
  expect(codes()).toEqual(["G1", "CON1", "R1"]);
  expect(say({ action: "accept" })).toMatchObject({ phase: "done", waitingFor: "nobody" });
  expect(codes()).toEqual(["G1", "CON1", "R1", "AC1", "EX1", "EX2"]);
  expect(spec()).toMatchObject({ title: "I want to search my notes", revision: 3 });
  expect([spec().items[2]?.content, gapsOf(spec())]).toEqual(["Titles are searched too.", []]);
  expect(thrownBy(() => say({ text: "More." }))).toMatchObject({ code: "interview-done" });
});

describe("a question", () => {
  test("is refused until it is one question, with a recommendation among its options", async () => {
    const asking = (more: object) => ({ question: { ...QUESTION.question, ...more } });
    const { refusals } = await interview().ready({
      interviewer: [
        { ...QUESTION, summary: "Both." },
        review([]),
        asking({ recommended: 3 }),
        asking({ why: " " }),
        QUESTION,
      ],
    });
    expect(refusals.slice(0, 4)).toEqual(matching(/exactly one/, /exactly one/, /Recommend one/, /question.why/));
  });

  test("shows only findings whose file is in the code, and marks those from the web as provisional", async () => {
    const folder = scratchFolder();
    writeFiles(folder, { "code/a.js": "", "code-2/b.js": "" });
    const cwd = path.join(folder, "code");
    const found = (...places: object[]) => ({
      ...QUESTION,
      findings: places.map((each) => ({ text: "Seen.", ...each })),
    });
    const wrong = [{ file: "b.js" }, { file: "../code-2/b.js" }, { file: `${cwd}/a.js` }, { url: "file:///a" }, {}];
    const { refusals, last, asked } = await interview().ready(
      { interviewer: [found(...wrong), found({ file: "a.js" }, { url: "https://example.com" })] },
      { code: async () => cwd, research: true },
    );
    expect(refusals).toEqual(matching(/no file/, /no file/, /no file/, /not an http/, /either a file or a url/));
    expect(last).toMatchObject({ findings: [{ provisional: false }, { provisional: true }] });
    expect(asked.filter(({ research }) => research)).toMatchObject([{ role: "interviewer", cwd }]);
  });

  test("cannot put what it found on the web in the spec", async () => {
    const { ready, say, codes } = interview();
    await ready({ interviewer: [{ ...QUESTION, findings: [{ text: "Use stemming.", url: "https://example.com" }] }] });
    say({ text: "Hm." });
    const item = { ref: "a", kind: "decision", content: "Stem.", quote: "Use stemming.", support: "strong" };
    const observer = [3, 4].map((turn) => ({ items: [{ ...item, turn }], relations: [] }));
    const { refusals } = await ready({ interviewer: [QUESTION], observer });
    expect([refusals, codes()]).toEqual([matching(/not one of the person's turns/, /did not say/), []]);
  });

  test.each([
    [{ text: " " }, "bad-response"],
    [{ text: "x".repeat(20_001) }, "bad-response"],
    [{ option: 3 }, "bad-response"],
    [{ action: "accept" }, "bad-response"],
    [{ comments: { R1: "No." } }, "bad-response"],
    [{ turn: 1, text: "Late." }, "stale-turn"],
  ] as const)("stores nothing of a response that does not fit (%#)", async (response, code) => {
    const { ready, say, chat } = interview();
    await ready({ interviewer: [QUESTION] });
    expect([thrownBy(() => say(response)), chat().turns.length]).toMatchObject([{ code }, 3]);
  });
});

describe("a review", () => {
  test("shows each removal, each edge and each edit, of whatever kind", async () => {
    const { ready, say, skipToRequirements } = imported([
      "R1",
      "R2 depends_on A1",
      "G1",
      "T1",
      "CON1 constrains D1",
      "D2 rules_out R1",
      "CTX1",
    ]);
    skipToRequirements();
    const changes = [remove("R2"), edit("T1"), link("R1 derived_from G1"), link("CON1 constrains D1", "unlink")];
    const codes = (...list: string[]) => list.map((code) => ({ code }));
    expect((await ready({ interviewer: [review(changes)] })).last).toMatchObject({
      items: codes("R1", "T1"),
      removed: codes("R2"),
      edges: [{ from: "D2" }, { to: "G1" }],
      unlinked: [{ from: "R2" }, { from: "CON1" }],
      related: codes("A1", "G1", "CON1", "D1", "D2"),
    });
    expect(say({ comments: { R2: "Keep it." } }).proposals).toMatchObject([{ state: "rejected" }]);
  });

  test("cannot be accepted once the spec has moved, and is made again", async () => {
    const { ready, say, apply, codes, skipToRequirements } = imported(["G1"]);
    skipToRequirements();
    const { last } = await ready({ interviewer: [review(requirement())] });
    apply(...requirement("Mine."));
    expect(thrownBy(() => say({ action: "accept" }))).toMatchObject({ code: "stale-revision" });
    const again = await ready({ interviewer: [QUESTION, review(requirement())] });
    expect(again).toMatchObject({ refusals: ["Give exactly one of: review."], last: { items: [{}, {}] } });
    expect(thrownBy(() => say({ action: "accept", turn: last?.number }))).toMatchObject({ code: "stale-turn" });
    say({ action: "accept" });
    expect(codes()).toEqual(["G1", "R1", "R2"]);
  });

  test("is asked for again if the spec moves while it is written", async () => {
    const { ready, apply, skipToRequirements } = imported(["G1"]);
    skipToRequirements();
    const slow = () => (apply(edit("G1")), review(requirement()));
    const { proposals } = await ready({ interviewer: [slow, review(requirement())] });
    expect(proposals).toMatchObject([{ state: "open", baseRevision: 2 }]);
  });

  test("takes comments only on its items, and never with an acceptance; they stay in view through a question", async () => {
    const { ready, say, codes, skipToRequirements } = interview();
    skipToRequirements();
    await ready({ interviewer: [review(requirement("The first draft."))] });
    expect(() => say({ comments: { R2: "No." } })).toThrow(/not in the set/);
    expect(() => say({ comments: { R1: "No." }, action: "accept" })).toThrow(/not both/);
    expect(say({ comments: { R1: "Too vague." } }).proposals).toMatchObject([{ state: "rejected" }]);
    expect((await ready({ interviewer: [QUESTION] })).asked.map(({ role }) => role)).toEqual(["interviewer"]);
    say({ option: 1 });
    const { asked } = await ready({ interviewer: [QUESTION] });
    expect(asked.at(-1)?.prompt).toMatch(/R1 \(requirement\): The first draft\.[^]*\[on R1\] Too vague\./);
    expect(codes()).toEqual([]);
  });

  test("of criteria is refused until each requirement to build has one, with examples both ways", async () => {
    const { ready, say, skipToRequirements } = imported(["R1", "R2"], [{ requirements: ["R2"] }]);
    skipToRequirements();
    await ready({ interviewer: [review([])] });
    say({ action: "accept" });
    const wrong: Change[][] = [
      [],
      checksOf("R1").slice(0, -1),
      [{ op: "edit", code: "R1", done: true }],
      [...checksOf("R1"), edit("R2")],
      [...checksOf("R1"), { op: "add", kind: "goal", content: "Fame.", quote: "make me famous" }],
    ];
    const { refusals } = await ready({ interviewer: [...wrong, checksOf("R1")].map(review) });
    expect(refusals).toEqual(
      matching(/R1 has no criterion/, /no negative example/, /as done/, /R2 has no criterion/, /never said/),
    );
  });
});

test("an imported spec is shown to the interviewer, who asks the first question", async () => {
  const { asked, last } = await imported(["AC1 verifies R1"]).ready({ interviewer: [QUESTION] });
  expect(asked).toMatchObject([{ unit: "turn-1", prompt: expect.stringContaining("R1 (requirement): R1 as it was") }]);
  expect(last).toMatchObject({ text: "Does case matter?" });
});

describe("speeding up", () => {
  const script = { proposer: [CANDIDATES], critic: CRITIQUES };

  test("offers complete candidates, each criticised, and takes one as one changeset", async () => {
    const { store, specId, ready, say, spec } = interview();
    say({ action: "speed-up" });
    const [first, second] = CANDIDATES.candidates;
    const proposer = [
      { candidates: [first] },
      { candidates: [first, { ...second, changes: requirement() }] },
      CANDIDATES,
    ];
    const { last, refusals, asked } = await ready({ ...script, proposer, observer: [OBSERVED] });
    expect(refusals).toEqual(matching(/at least 2/, /Fuzzy: R1 has no criterion/));
    expect(asked.map(({ role }) => role)).toEqual(["observer", "proposer", "critic", "critic"]);
    expect(last).toMatchObject({ candidates: CRITIQUES.map((critique) => ({ critique })) });
    expect(() => say({ action: "accept" })).toThrow(/which candidate/);
    expect(() => say({ option: 2 })).toThrow(/Accept that candidate/);
    expect(spec().revision).toBe(1);
    expect(say({ action: "accept", option: 2 })).toMatchObject({
      phase: "done",
      proposals: [{ state: "rejected" }, { state: "accepted" }],
    });
    expect(store.readLedger(specId)[0]).toMatchObject({
      revision: 2,
      cause: expect.stringContaining("Fuzzy"),
      items: { length: 4 },
    });
    expect(gapsOf(spec())).toEqual([]);
  });

  test("offers nothing if a critique is missing", async () => {
    const { store, specId, ready, say, chat } = interview();
    say({ action: "speed-up" });
    await expect(ready({ ...script, critic: CRITIQUES.slice(1) })).rejects.toThrow(/critic/);
    expect([chat().waitingFor, store.openProposals(specId)]).toEqual(["assistant", []]);
  });

  test("offers new candidates after words, or when the spec moves", async () => {
    const { store, specId, ready, say } = interview();
    say({ action: "speed-up" });
    await ready(script);
    say({ text: "Neither: use a regex." });
    expect((await ready(script)).asked[0]?.prompt).toContain("use a regex");
    store.applyChangeset({
      specId,
      baseRevision: 0,
      changes: [{ op: "add", kind: "goal", content: "Go." }],
      ...SIGNED,
    });
    const { proposals } = await ready(script);
    expect(proposals.map(({ state }) => state).join()).toBe("rejected,rejected,stale,stale,open,open");
  });

  test("leaves what was accepted as it is, though the observer had failed", async () => {
    const { ready, say } = interview();
    say({ action: "speed-up" });
    await ready({ ...script, observer: [] });
    say({ action: "accept", option: 1 });
    expect(await ready({ observer: [OBSERVED] })).toMatchObject({
      asked: [],
      captureProblem: expect.stringContaining("may lack what was said in turn 2 of chat-1"),
    });
  });

  test("can be left for the questions of the same phase", async () => {
    const { ready, say } = interview();
    say({ action: "speed-up" });
    await ready({ ...script, observer: [OBSERVED] });
    say({ action: "next" });
    expect(await ready({ interviewer: [QUESTION] })).toMatchObject({ phase: "grounding", last: { kind: "question" } });
  });
});

describe("the assistant's turn", () => {
  test("is taken once when two connections ask for it at once", async () => {
    const root = scratchFolder();
    const one = interview(opened(root));
    const other = interview(opened(root), one.specId);
    one.skipToRequirements();
    const both = await Promise.all(
      [one, other].map(({ ready }) => ready({ observer: [OBSERVED], interviewer: [review(requirement())] })),
    );
    expect(both.map(({ turns }) => turns.length)).toEqual([5, 5]);
    expect([one.store.openProposals(one.specId).length, one.codes()]).toEqual([1, ["G1", "CON1"]]);
  });

  test("is written again if the person says more in the meantime", async () => {
    const { ready, say } = interview();
    const { turns } = await ready({
      interviewer: [() => (say({ text: "And fast." }), QUESTION), { summary: "Fast." }],
    });
    expect(turns.slice(2).map(({ kind }) => kind)).toEqual(["response", "summary"]);
  });

  test.each(["observer", "interviewer"])(
    "is aborted in the %s with the words kept, and can be resumed",
    async (role) => {
      const { ready, chat, skipToRequirements } = interview();
      skipToRequirements();
      const before = chat();
      const stop = new AbortController();
      const abort = () => (stop.abort(new Error("Stopped.")), stop.signal.throwIfAborted());
      await expect(ready({ interviewer: [QUESTION], [role]: [abort] }, { signal: stop.signal })).rejects.toThrow(
        "Stopped.",
      );
      expect(chat()).toEqual(before);
      expect(await ready({ interviewer: [QUESTION] })).toMatchObject({
        waitingFor: "person",
        captureProblem: undefined,
      });
    },
  );
});
