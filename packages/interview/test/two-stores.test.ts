import { cpSync, readdirSync } from "node:fs";
import path from "node:path";
import { openState } from "@brunchkit/state-folder";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeReleasedState } from "../../../tools/testing/released-state.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { storeContents } from "../../../tools/testing/store-contents.js";
import { opened, SIGNED } from "./stores.js";

function twoWorktrees() {
  const repo = scratchRepository({ a: "" });
  const linked = path.join(repo.outside, "linked");
  repo.git("worktree", "add", "--quiet", "--detach", linked);
  writeReleasedState(repo.dir, "Main");
  writeReleasedState(linked, "Linked");
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return { ...repo, linked, said: () => write.mock.calls.join("") };
}

/** Two stores that hold the same are equal but for these. */
const withoutIds = (value: unknown) =>
  JSON.stringify(value).replace(/"(spec|chat|proposal|need)Id":[^,}]+|"Main"|"Linked"/g, "");

test("a second worktree's store is added to the first, whole, and work goes on in both", async () => {
  const { dir, linked, said } = twoWorktrees();
  const store = opened(dir);
  const first = await storeContents(store, 2);
  opened(linked);

  const all = (await storeContents(store, 2)) as unknown[];
  expect(all.slice(0, 2)).toEqual(first);
  expect(withoutIds(all.slice(2))).toBe(withoutIds(first));
  expect(store.describeSpec("spec-3").title).toBe("Linked");
  expect(said()).toContain("spec-1 is now spec-3, spec-2 is now spec-4");
  const proposalsOf = (specs: unknown) => new Set(JSON.stringify(specs).match(/proposal-\d+/g));
  expect([...proposalsOf(all.slice(2))].filter((id) => proposalsOf(first).has(id))).toEqual([]);

  expect(store.acceptProposal(store.openProposals("spec-4")[0]!.proposalId).diff.items).toMatchObject([{ code: "A2" }]);
  store.resolveNeed({ specId: "spec-4", needId: store.openNeeds("spec-4")[0]!.needId, action: "apply", ...SIGNED });
  expect(((await storeContents(store, 2)) as unknown[]).slice(0, 2)).toEqual(first);
  expect(store.createSpec()).toBe("spec-5");
});

test("a store that was added, and not yet removed, is not added again", () => {
  const { dir, env, outside } = twoWorktrees();
  const { arrivedStores } = openState(dir, env);
  cpSync(arrivedStores, path.join(outside, "copy"), { recursive: true });
  opened(dir);
  cpSync(path.join(outside, "copy"), arrivedStores, { recursive: true });
  expect([opened(dir).listSpecs().length, readdirSync(arrivedStores)]).toEqual([2, []]);
});
