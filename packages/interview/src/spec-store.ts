import { existsSync } from "node:fs";
import { sweep } from "./capture/sweep.js";
import { createSideChat, listChats, primaryChat, readChat, setChatMode } from "./chats/chats.js";
import { ensureReady, neverCaptured } from "./chats/ensure-ready.js";
import { submitResponse } from "./chats/submit-response.js";
import { applyChangeset } from "./ledger/apply-changeset.js";
import { readLedger } from "./ledger/history.js";
import { acceptProposal, openProposals, propose, rejectProposal } from "./ledger/proposals.js";
import { classifyNeeds } from "./needs/classify-needs.js";
import { hasUnclassifiedNeeds, openNeeds } from "./needs/needs.js";
import { resolveNeed } from "./needs/resolve-need.js";
import { addSpec, createSpec } from "./specs/create-spec.js";
import { planningsOf, recordPlanning, staleSlices } from "./specs/plannings.js";
import { readItem } from "./specs/read-item.js";
import { remember } from "./specs/remember.js";
import { describeSpec, listSpecs, readSpec } from "./specs/stored-spec.js";
import { type Database, openDatabase } from "./store/database.js";
import { prepareFolder, storeFile } from "./store/store-folder.js";

const OPERATIONS = {
  createSpec,
  addSpec,
  remember,
  listSpecs,
  describeSpec,
  readSpec,
  readItem,
  applyChangeset,
  readLedger,
  propose,
  openProposals,
  acceptProposal,
  rejectProposal,
  openNeeds,
  hasUnclassifiedNeeds,
  classifyNeeds,
  resolveNeed,
  primaryChat,
  createSideChat,
  setChatMode,
  listChats,
  readChat,
  submitResponse,
  ensureReady,
  neverCaptured,
  sweep,
  recordPlanning,
  planningsOf,
  staleSlices,
};

type Bound<Operation> = Operation extends (db: Database, ...rest: infer Rest) => infer Result
  ? (...rest: Rest) => Result
  : never;

/** The specs of one repository. What takes `Agents` gives a Promise; the rest is synchronous. Each throws a `SpecStoreError`. */
export type SpecStore = { readonly [Name in keyof typeof OPERATIONS]: Bound<(typeof OPERATIONS)[Name]> } & {
  /** Sees one state of the store across several calls. */
  readonly read: <A>(calls: () => A) => A;
  readonly close: () => void;
};

/** Whether anything has been stored in a repository or a folder. */
export const hasSpecStore = (root: string): boolean => existsSync(storeFile(root));

/** Opens `.brunch/brunch.db`, making or migrating it. With no root, the store is in memory. */
export function openSpecStore(root?: string): SpecStore {
  if (root !== undefined) prepareFolder(root);
  const db = openDatabase(root === undefined ? ":memory:" : storeFile(root));
  const bound = Object.entries(OPERATIONS).map(([name, operation]) => [
    name,
    (operation as (db: Database) => unknown).bind(undefined, db),
  ]);
  return { ...Object.fromEntries(bound), read: db.read, close: db.close } as SpecStore;
}
