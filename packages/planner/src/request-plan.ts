import type { Epic, Plan, Slice } from "@brunchkit/plan-contract";
import type { Project } from "@brunchkit/toolchain-profiles/internal";
import { keyWords } from "./key-words.js";
import type { Setting } from "./setting.js";
import { targetNamer, targetsIn } from "./targets.js";

/** The id of the one slice that `brunch do` makes. */
export const REQUEST_SLICE = "change";

/** The plan for a request: one slice in the user's own words. No agent is needed to write it. */
export function requestPlan(words: string, setting: Setting): Plan {
  const epic = epicOf("request", words, []);
  return {
    schema_version: 1,
    mode: "brownfield",
    ...(setting.profile !== undefined && { profile: setting.profile }),
    epics: [epic],
    slices: [sliceOf({ id: REQUEST_SLICE, epic, words }, suggestedTargets(words, setting, []))],
  };
}

/** What a revision asks for: a merge of the branch `onto`, a change in words, or first the one and then the other. */
export interface RevisionWish {
  readonly words: string | undefined;
  readonly onto: string | undefined;
}

/** A plan with a revision after all its work, and the ids of the slices that were added. */
export function revisedPlan(
  plan: Plan,
  { words, onto }: RevisionWish,
  setting: Setting,
): { plan: Plan; merge: string | undefined; change: string | undefined } {
  if (words === undefined && onto === undefined) return { plan, merge: undefined, change: undefined };
  const id = `revision-${nextNumber(plan)}`;
  const merging = `Merge ${onto} into this branch.`;
  const epic = epicOf(
    `${id}-epic`,
    words ?? merging,
    plan.epics.map((each) => each.id),
  );
  const merge = onto === undefined ? undefined : words === undefined ? id : `${id}-merge`;
  const slices: Slice[] = [];
  if (merge !== undefined) slices.push({ ...sliceOf({ id: merge, epic, words: merging }, []), expect_red: false });
  if (words !== undefined)
    slices.push({
      ...sliceOf({ id, epic, words }, suggestedTargets(words, setting, targetsIn(plan))),
      depends_on: slices.map((slice) => slice.id),
    });
  return {
    plan: { ...plan, epics: [...plan.epics, epic], slices: [...plan.slices, ...slices] },
    merge,
    change: words === undefined ? undefined : id,
  };
}

const nextNumber = ({ epics, slices }: Plan): number =>
  [...epics, ...slices].reduce((most, { id }) => Math.max(most, Number(/^revision-(\d+)/i.exec(id)?.[1] ?? 0)), 0) + 1;

const MAX_SUMMARY = 200;

const epicOf = (id: string, words: string, dependsOn: readonly string[]): Epic => ({
  id,
  summary: Array.from(words.trim().split("\n")[0] ?? "")
    .slice(0, MAX_SUMMARY)
    .join(""),
  depends_on: dependsOn,
  verification: [],
  examples: [],
});

const sliceOf = (
  { id, epic, words }: { id: string; epic: Epic; words: string },
  verification: Slice["verification"],
): Slice => ({
  id,
  epic_id: epic.id,
  definition: words,
  depends_on: [],
  writes: [],
  derived_from: [],
  expect_red: true,
  verification,
});

/** A new test file in each project that the request may be about. Its test writer uses one, or names others. */
function suggestedTargets(words: string, setting: Setting, taken: readonly string[]): Slice["verification"] {
  const files = new Set(setting.listing.files);
  const folders = new Set(setting.listing.files.map(folderOf).filter(Boolean));
  const near = words
    .split(/[\s`'"(),:;<>]+/)
    .map((word) => word.replace(/^\.\/|[.!?]+$/g, ""))
    .filter((word) => files.has(word) || (folders.has(folderOf(word)) && /\.\w+$/.test(word)));
  const isNamed = ({ root }: Project): boolean => near.some((file) => file.startsWith(`${root}/`));
  const named = setting.projects.filter(isNamed);
  const name = keyWords(words) || REQUEST_SLICE;
  return (named.length > 0 ? named : setting.projects).flatMap((project) =>
    targetNamer({ ...setting, projects: [project] }, taken)({ name, kind: "unit-test", near }),
  );
}

const folderOf = (file: string): string => file.slice(0, Math.max(0, file.lastIndexOf("/")));
