// Makes the version 1 database that every later Brunch must read whole, and the JSON of what it reads as.
// Both are pinned by their hash, so this is run once: npx tsx --conditions=@brunchkit/source tools/faults/make-store-1.ts
import { constants, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Change } from "@brunchkit/intent-graph";
import { openSpecStore } from "@brunchkit/interview";
import type { Submission } from "@brunchkit/interview/internal";
import { importSpec } from "@brunchkit/spec-import";
import { openState } from "@brunchkit/state-folder";
import { CANDIDATES, CRITIQUES, IDEA, OBSERVED, QUESTION, requirement, review } from "../testing/notes-interview.js";
import { scriptedAsker } from "../testing/scripted-asker.js";
import { storeContents } from "../testing/store-contents.js";

const OUT = fileURLToPath(new URL("../../packages/interview/test/format-1", import.meta.url));
const IMPORTED = `brunch_spec: 1
title: Bikes
mode: brownfield
profile: node-test
items:
  - { code: D1, kind: decision, content: No scooters., source: { file: prd.md, line: 3, id: DEC-1 } }
  - { code: R1, kind: requirement, content: A ride costs 1 euro., change: modified }
  - { code: R2, kind: requirement, content: Rent a scooter., shelved: deferred }
  - { code: R7, kind: requirement, content: Unlock a bike., done: true }
  - { code: AC1, kind: criterion, content: The bill says 1 euro., checkability: automated }
  - { code: AC2, kind: criterion, content: The bill looks fair., checkability: manual }
  - { code: AC3, kind: criterion, content: A bill is sent. }
  - { code: AC4, kind: criterion, content: A bill has a total. }
  - { code: T1, kind: term, content: A ride ends at a dock. }
  - { code: CTX1, kind: context, content: There are 40 docks. }
  - { code: A1, kind: assumption, content: Riders have phones. }
  - { code: I1, kind: invariant, content: A bike has one rider., checkability: unclear }
edges:
  - { from: D1, relation: rules_out, to: R2, basis: stated, quote: No scooters }
${[1, 2, 3, 4].map((n) => `  - { from: AC${n}, relation: verifies, to: R1 }`).join("\n")}
tasks:
  - { id: "1", title: Unlock, done: true, requirements: [R7] }
  - { id: "1.1", title: Bill, parent: "1", depends_on: ["1"], optional: true, requirements: [R1], criteria: [AC1] }
skipped:
  - { file: prd.md, line: 9, text: "<!-- draft -->", reason: a comment }
inferred: [The requirements are the bullets.]
`;

const root = mkdtempSync(path.join(tmpdir(), "brunch-store-1-"));
const env = { BRUNCH_HOME: root };
const store = openSpecStore(root, env);

const chatId = store.primaryChat(store.remember(IDEA));
const findings = [
  { text: "There is a store.", file: ".brunch/brunch.db" },
  { text: "Most tools ignore case.", url: "https://example.com/search" },
];
const agents = scriptedAsker(
  {
    // The second answer of the person is never read, which leaves a miss.
    observer: [OBSERVED],
    interviewer: [
      { ...QUESTION, findings },
      { summary: "Local search." },
      review(requirement()),
      review(requirement()),
    ],
    proposer: [CANDIDATES],
    critic: CRITIQUES,
  },
  { code: async () => root },
);
const responses: Omit<Submission, "chatId">[] = [
  { option: 1, text: "NUL \0, half a pair \ud83d, a whole one 🫖,\r\nand CRLF." },
  { action: "accept" },
  { comments: { R1: "Titles too, as in #G1." } },
  { action: "speed-up" },
  { action: "accept", option: 2 },
];
for (const response of responses) {
  await store.ensureReady(chatId, agents);
  store.submitResponse({ chatId, ...response });
  if (response.action === "accept" && response.option === undefined) store.submitResponse({ chatId, action: "next" });
}

const read = importSpec([{ path: "spec.yaml", content: IMPORTED }]);
if (!read.ok) throw new Error(JSON.stringify(read.findings));
const signature = { author: "Ada", cause: "an edit" };
const specId = store.addSpec(read.spec, { ...signature, cause: "an import" });
const changeset = (...changes: Change[]): Parameters<typeof store.propose>[0] => ({
  specId,
  baseRevision: store.readSpec(specId).revision,
  changes,
  ...signature,
});
store.recordPlanning(specId, { revision: 1, key: "plan-1", slices: [{ id: "bill", derived_from: ["R1"] }] });
const side = store.createSideChat(specId, { mode: "edit" });
store.submitResponse({ chatId: side, text: "Do we need #A1 and #R1?" });
await store.ensureReady(side, scriptedAsker({ companion: [{ text: "No.", changes: [{ op: "remove", code: "A1" }] }] }));
store.submitResponse({ chatId: side, text: "Let me think." });
store.applyChangeset(
  changeset({ op: "edit", code: "R1", content: "A ride costs 2 euros." }, { op: "remove", code: "A1" }),
);
await store.ensureReady(side, scriptedAsker({ companion: [{ text: "It has gone." }] }));
const verdicts = [
  { need: 1, kind: "edit", content: "The bill says 2 euros.", reason: "The price has changed." },
  { need: 2, kind: "question", question: "Is 2 euros fair?" },
  ...[3, 4].map((need) => ({ need, kind: "confirm", reason: "It names no price." })),
];
await store.classifyNeeds(specId, scriptedAsker({ reconciler: [{ verdicts }] }));
store.applyChangeset(changeset({ op: "edit", code: "D1", content: "No scooters this year." }));
store.propose(changeset({ op: "add", kind: "assumption", content: "Docks have power." }));

mkdirSync(OUT, { recursive: true });
writeFileSync(path.join(OUT, "contents.json"), `${JSON.stringify(await storeContents(store, 2), null, 2)}\n`, {
  flag: "wx",
});
store.close();
copyFileSync(openState(root, env).store, path.join(OUT, "brunch.db"), constants.COPYFILE_EXCL);
rmSync(root, { recursive: true });
