import { expect, test } from "vitest";
import { type ScriptedAnswer, scriptedAsker } from "../../../tools/testing/scripted-asker.js";
import { edit, remove, specOf, stored, thrownBy } from "./stores.js";

function sideChat(mode: "ask" | "edit") {
  const made = stored(specOf(["AC1 verifies R1", "R2"]));
  const chatId = made.store.createSideChat(made.specId, { mode });
  const say = (text: string) => made.store.submitResponse({ chatId, text }).turns.at(-1);
  async function reply(...companion: ScriptedAnswer[]) {
    const agents = scriptedAsker({ companion });
    return { ...(await made.store.ensureReady(chatId, agents)), ...agents };
  }
  return { ...made, chatId, say, reply };
}
const PROPOSING = { text: "Like so.", changes: [edit("R1")] };

test("ask mode takes no changes, and edit mode only proposes them", async () => {
  const { store, chatId, say, reply, read } = sideChat("ask");
  say("Reword it.\r\nPlease.");
  expect(await reply(PROPOSING, { text: "Switch mode." })).toMatchObject({
    title: "Reword it.",
    refusals: [expect.stringMatching(/^changes/)],
    asked: [{ role: "companion" }],
    proposals: [],
  });
  store.setChatMode(chatId, "edit");
  say("Now?");
  const { proposals, refusals } = await reply({ text: "So.", changes: [edit("R9")] }, PROPOSING);
  expect([refusals.length, read().revision]).toEqual([1, 1]);
  expect(store.acceptProposal(proposals[0]!.proposalId).needs).toMatchObject([{ code: "AC1" }]);
});

test("the agent is shown what it proposed before, and what became of that", async () => {
  const { say, reply } = sideChat("edit");
  say("Reword it.");
  await reply(PROPOSING);
  say("Shorter.");
  expect((await reply({ text: "So." })).asked[0]?.prompt).toMatch(/not yet decided\]\nR1 \(requirement\): R1 reworded/);
});

test("a mention stores the item and its neighbours, again only when the item has changed", () => {
  const { store, chatId, say, apply } = sideChat("ask");
  const first = say("Why #R1? Not #R9, #A10 or a/#R2.");
  expect(first).toMatchObject({ mentions: [{ code: "R1", version: 1, snapshot: { neighbours: [{ code: "AC1" }] } }] });
  apply(edit("R2"), edit("AC1"));
  expect(say("And #R1 again?")).not.toHaveProperty("mentions");
  apply(edit("R1"));
  expect(say("And now?")).toMatchObject({ mentions: [{ version: 2, snapshot: { item: { content: "R1 reworded" } } }] });
  apply(remove("R1"));
  expect(say("And now?")).toEqual(expect.objectContaining({ mentions: [{ code: "R1", version: 3 }] }));
  expect(store.readChat(chatId).turns[0]).toEqual(first);
});

test("an item that changes before the reply is refreshed on the reply", async () => {
  const { say, apply, reply } = sideChat("ask");
  say("Why #R1?");
  apply(edit("R1"));
  const { turns, asked } = await reply({ text: "Because." });
  expect(turns[1]).toMatchObject({ mentions: [{ version: 2 }] });
  expect(asked[0]?.prompt).toContain("[#R1, version 2]");
  expect(say("Thanks.")).not.toHaveProperty("mentions");
});

test("a side chat takes no action and no flood of mentions, and an interview no mode", () => {
  const { store, specId, chatId, say } = sideChat("edit");
  const calls = [
    () => store.submitResponse({ chatId, action: "accept" }),
    () => say(Array.from({ length: 21 }, (_, n) => `#R${n + 1}`).join(" ")),
    () => store.setChatMode(store.primaryChat(specId), "ask"),
  ];
  expect(calls.map(thrownBy)).toMatchObject(
    ["bad-response", "too-many-mentions", "not-a-side-chat"].map((code) => ({ code })),
  );
});
