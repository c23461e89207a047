import { checkPlan } from "@brunchkit/plan-contract";
import { profiles } from "@brunchkit/toolchain-profiles";
import { expect, test } from "vitest";
import { requestPlan, revisedPlan } from "../src/request-plan.js";

const profile = profiles.find(({ id }) => id === "node-test")!;
const settingOf = (files: string[], roots = [""]) => ({
  mode: "brownfield" as const,
  listing: { files, texts: new Map<string, string>() },
  projects: roots.map((root) => ({ root, profile })),
  profile: undefined,
  profiles: [],
});
const setting = settingOf(["package.json", "src/dates.mjs", "tests/dates.test.mjs"]);
const targetsOf = ({ slices }: ReturnType<typeof requestPlan>) =>
  slices.flatMap(({ verification }) => verification.map(({ target }) => target));

test.each(["Dates are a day late", "日付がずれる", "-\n\nkey: [yaml", "😀".repeat(300)])(
  "%j is a valid plan with no warning, in the user's own words",
  (words) => {
    const plan = requestPlan(words, setting);

    expect(checkPlan(plan)).toMatchObject({ ok: true, findings: [] });
    expect(plan.slices).toMatchObject([{ id: "change", definition: words, expect_red: true }]);
    expect(targetsOf(plan)).toHaveLength(1);
  },
);

test("the suggested target is a new file, named for the request", () => {
  expect(targetsOf(requestPlan("Dates", setting))).toEqual(["tests/dates-2.test.mjs"]);
});

test("with several projects, each gets a suggestion unless the request names a file in one", () => {
  const both = settingOf(["api/package.json", "api/src/a.mjs", "web/package.json"], ["api", "web"]);
  const projects = (words: string) => targetsOf(requestPlan(words, both)).map((target) => target.split("/")[0]);

  expect(projects("Fix it")).toEqual(["api", "web"]);
  expect(projects("Fix `api/src/a.mjs:12`.")).toEqual(["api"]);
});

test("revisions are numbered, wait for all earlier work, and merge before they change anything", () => {
  const first = revisedPlan(requestPlan("Fix dates", setting), { words: undefined, onto: "main" }, setting);
  const second = revisedPlan(first.plan, { words: "Fix dates", onto: "main" }, setting);

  expect(first).toMatchObject({ merge: "revision-1", change: undefined });
  expect(second.plan.slices.slice(2)).toMatchObject([
    { id: "revision-2-merge", expect_red: false, verification: [] },
    { id: "revision-2", depends_on: ["revision-2-merge"], expect_red: true },
  ]);
  expect(second.plan.epics.at(-1)?.depends_on).toEqual(["request", "revision-1-epic"]);
  expect(new Set(targetsOf(second.plan)).size).toBe(2);
  expect(checkPlan(second.plan).ok).toBe(true);
});
