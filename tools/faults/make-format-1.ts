// Made the fixture in packages/cook/test/format-1, from a real run. Once format 1 is released, it is never made again.
// It works in /tmp/app, so give it a /tmp of its own, and the journal holds nothing of this machine:
//
//   bwrap --dev-bind / / --tmpfs /tmp npx tsx --conditions=@brunchkit/source tools/faults/make-format-1.ts
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cook, resume } from "@brunchkit/cook";
import { answer } from "@brunchkit/run-store";
import { planOf, sliceOf } from "../testing/random-plans.js";
import { BASE_FILES, codeFor, scriptFor } from "../testing/scripted-edits.js";

const fixture = fileURLToPath(new URL("../../packages/cook/test/format-1", import.meta.url));
const dir = "/tmp/app";
const env = { PATH: process.env["PATH"], HOME: "/tmp/home", GIT_CONFIG_NOSYSTEM: "1" };
const git = (...args: string[]): string => execFileSync("git", args, { cwd: dir, env, encoding: "utf8" });

const plan = planOf([
  sliceOf("retried"),
  sliceOf("answered"),
  sliceOf("asking"),
  sliceOf("cut-off", { depends_on: ["answered"] }),
]);
const script = scriptFor(plan.slices, {
  retried: { "code-writer": [codeFor("retried", {}, "wrong"), codeFor("retried")] },
  answered: { "code-writer": [{ result: { blocked: "Upper case or lower?" } }, codeFor("answered")] },
  asking: { "code-writer": [{ result: { blocked: "A string or a symbol?" } }] },
});
mkdirSync(dir);
process.chdir(dir);
for (const [name, text] of Object.entries({
  ...BASE_FILES,
  "../script.json": script,
  "../home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
})) {
  mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
  writeFileSync(path.join(dir, name), text);
}
git("init", "--quiet", "--initial-branch", "main");
git("add", "--all");
git("commit", "--quiet", "--message", "Base");

const { folder } = await cook({
  dir,
  env,
  plan,
  agent: "script:/tmp/script.json",
  confine: "off",
  approve: () => true,
});
await answer({ dir, env, unit: "answered", text: "Lower." });
const stop = new AbortController();
await resume({
  dir,
  env,
  signal: stop.signal,
  onProgress(_, summary) {
    if (stop.signal.aborted || summary().slices.at(-1)?.step !== "write-code") return;
    mkdirSync(fixture, { recursive: true });
    copyFileSync(path.join(folder, "journal.jsonl"), path.join(fixture, "run.journal"));
    writeFileSync(path.join(fixture, "repository.fast-export"), git("fast-export", "--glob=refs/*"));
    stop.abort();
  },
});
