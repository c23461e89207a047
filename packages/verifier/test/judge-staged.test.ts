import { expect, test } from "vitest";
import { judgeStaged, type StagedQuestion, type StagedRun } from "../src/hooks/judge-staged.js";

const run = (fields: Partial<StagedRun> = {}): StagedRun => ({
  passed: true,
  output: "",
  broke: false,
  lacksSomething: false,
  rewritten: [],
  patch: "",
  ...fields,
});
const says = (output: string, more = {}) => run({ passed: false, output, ...more });
const rewrites = (...rewritten: string[]) => run({ rewritten });
const missing = says("sh: tidy: not found, for new.js", { lacksSomething: true });
const hung = says("", { broke: true });

test.each<[string, StagedRun | undefined, StagedRun, string, Partial<StagedQuestion>?]>([
  ["it rewrites a new file", run(), rewrites("new.js"), "failed"],
  ["it rewrote that file before too", rewrites("old.js"), rewrites("old.js"), "excused"],
  ["an old fault hides no new one", rewrites("old.js"), rewrites("old.js", "new.js"), "failed"],
  ["the change brings the check", undefined, says("no"), "failed"],
  ["it refuses everything", says("no"), says("no"), "unverified"],
  ["progress is no fault", says("old.js:1: bad"), says("[STARTED] new.js\nnew.js 3ms\nold.js:4: bad"), "excused"],
  ["its program is missing", missing, missing, "unverified"],
  ["only the new kind of file needs a missing program", run(), missing, "unverified"],
  ["the change took the program away", run(), missing, "failed", { changesInstall: true }],
  ["it never ends", hung, hung, "unverified"],
  ["the change makes it hang", run(), hung, "failed"],
  ["the repository does not follow it", rewrites("old.js"), rewrites("new.js"), "excused", { uninvited: true }],
  ["the repository follows it", run(), rewrites("new.js"), "failed", { uninvited: true }],
])("%s", (_, before, after, status, more) => {
  const fileOf = (word: string) => (["old.js", "new.js"].includes(word) ? word : undefined);
  expect(judgeStaged({ before, after, uninvited: false, changesInstall: false, fileOf, ...more }).status).toBe(status);
});
