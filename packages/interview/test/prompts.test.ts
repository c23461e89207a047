import { expect, test } from "vitest";
import {
  CANDIDATES,
  checksOf,
  CRITIQUES,
  OBSERVED,
  QUESTION,
  requirement,
  review,
} from "../../../tools/testing/notes-interview.js";
import { scriptedAsker } from "../../../tools/testing/scripted-asker.js";
import { reviewSpec } from "../src/index.js";
import { interview } from "./interviews.js";
import { edit, SIGNED, specOf } from "./stores.js";

const snapshot = (name: string, { asked }: { asked: readonly { role: string; prompt: string }[] }, role = name) =>
  expect(`${asked.find((each) => each.role === role)?.prompt}\n`).toMatchFileSnapshot(`snapshots/${name}.txt`);

test("each prompt reads as its snapshot", async () => {
  const { store, specId, ready, say, spec } = interview();
  const findings = [{ text: "Most tools ignore case.", url: "https://example.com/search" }];
  const first = await ready(
    { observer: [OBSERVED], interviewer: [{ ...QUESTION, findings }] },
    { code: async () => "/code", research: true },
  );
  await snapshot("interviewer-grounding", first, "interviewer");
  say({ option: 1, text: "Accents too.", action: "next" });
  await snapshot("observer", await ready({ interviewer: [{ summary: "A local search that ignores case." }] }));
  say({ action: "accept" });
  await ready({ interviewer: [review(requirement())] });
  say({ comments: { R1: "Titles too." } });
  const second = await ready({
    interviewer: [review(requirement("A word finds the notes whose title or text holds it."))],
  });
  await snapshot("interviewer-requirements", second, "interviewer");
  say({ action: "speed-up" });
  const hasty = await ready({ proposer: [CANDIDATES], critic: CRITIQUES });
  await snapshot("proposer", hasty);
  await snapshot("critic", hasty);
  say({ action: "next" });
  await ready({ interviewer: [review(requirement())] });
  say({ action: "accept" });
  say({ action: "next" });
  await snapshot("interviewer-criteria", await ready({ interviewer: [review(checksOf("R1"))] }), "interviewer");
  say({ action: "accept" });

  const chatId = store.createSideChat(specId, { mode: "edit" });
  store.submitResponse({ chatId, text: "Is #R1 enough?" });
  const changes = [edit("R1", "A phrase finds the notes that hold it.")];
  store.applyChangeset({ specId, baseRevision: spec().revision, changes, ...SIGNED });
  const agents = scriptedAsker({
    companion: [{ text: "Yes." }],
    reconciler: [{ verdicts: [{ need: 1, kind: "confirm", reason: "It holds." }] }],
    "spec-reviewer": [{ findings: [] }],
  });
  await store.ensureReady(chatId, agents);
  await store.classifyNeeds(specId, agents);
  await reviewSpec(spec(), agents);
  for (const role of ["companion", "reconciler", "spec-reviewer"]) await snapshot(role, agents);
});

test("a model's review of a spec names only its items, and follows what the structure shows", async () => {
  const finding = (...codes: string[]) => ({
    findings: [{ kind: "contradiction", codes, message: "Both cannot hold." }],
  });
  const agents = scriptedAsker({ "spec-reviewer": [finding("R9"), finding(), finding("R1", "R2")] });
  expect(await reviewSpec(specOf(["AC1 verifies R1", "R2"]), agents)).toMatchObject([
    { rule: "no-criterion", codes: ["R2"] },
    { rule: "judged", codes: ["R1", "R2"] },
  ]);
});
