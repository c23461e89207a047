import type { List, Mapping } from "@brunchkit/documents/internal";
import type { PatchTree } from "../patch.js";
import type { Member } from "./members.js";

/** What one collection loses and gains. */
export interface MemberDelta {
  readonly members: readonly Member[];
  readonly removed: ReadonlyMap<Member, { readonly withComments?: boolean }>;
  readonly added: readonly Addition[];
}

export interface Addition {
  /** The member that it follows, which is one that stays. Absent if it comes first. */
  readonly after?: Member;
  readonly key?: string;
  readonly value: unknown;
}

/** The usual order of a unit's keys, which gives a new key its place. */
const KEY_ORDER = [
  "id",
  "epic_id",
  "summary",
  "definition",
  "depends_on",
  "writes",
  "derived_from",
  "expect_red",
  "until",
  "verification",
  "probe",
  "reachability",
];

export function memberDelta(tree: List | Mapping, members: readonly Member[], { children }: PatchTree): MemberDelta {
  const removed = new Map<Member, { readonly withComments?: boolean }>();
  const added: Addition[] = [];
  let after: Member | undefined;
  for (const member of [...members, undefined]) {
    const child = children.get(member?.step ?? members.length);
    for (const value of child?.inserted ?? []) added.push({ after, value });
    if (member && child?.own?.op === "remove") removed.set(member, child.own);
    else after = member;
  }
  if (tree.kind === "list") return { members, removed, added };

  const kept = members.filter((member) => !removed.has(member));
  for (const [step, { own }] of children) {
    const key = String(step);
    if (own?.op !== "set" || tree.entries.has(key)) continue;
    const earlier = KEY_ORDER.slice(0, KEY_ORDER.indexOf(key));
    const previous = kept.findLast((member) => earlier.includes(String(member.step)));
    added.push({ after: previous ?? kept.at(-1), key, value: own.value });
  }
  return { members, removed, added };
}
