import type { SpecStore } from "@brunchkit/interview";
import { scriptedAsker } from "./scripted-asker.js";

/** All that can be read from a store whose interviews have been swept up to turn `swept`, as plain JSON. */
export async function storeContents(store: SpecStore, swept: number): Promise<unknown> {
  const specs = store.listSpecs().map(async (listing) => {
    const { specId } = listing;
    const chats = store.listChats(specId).map(({ chatId }) => store.readChat(chatId));
    const interview = chats.find(({ kind }) => kind === "interview");
    const nobody = scriptedAsker({ observer: [] });
    return {
      listing,
      spec: store.readSpec(specId),
      ledger: store.readLedger(specId),
      needs: store.openNeeds(specId),
      proposals: store.openProposals(specId),
      plannings: store.planningsOf(specId).map((each) => ({ ...each, stale: store.staleSlices(specId, each) })),
      chats,
      swept: interview && (await store.sweep({ chatId: interview.chatId, to: swept }, nobody)),
    };
  });
  return JSON.parse(JSON.stringify(await Promise.all(specs)));
}
