import type { GitError } from "@brunchkit/git-workspace";
import { overlay, treeOfFiles, writeCommit } from "@brunchkit/git-workspace/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { withBaseSettings } from "./base-settings.js";
import { changedSettings } from "./changed-checks.js";
import type { Branch, BranchFile } from "./read-branch.js";
import { withTestModule } from "./test-module.js";

/** A part of a change that can be undone by itself. */
type Part = "code" | "tests" | "checks";

/** A commit that is the branch with some parts as the base has them. No ref points at it. With nothing to undo, the branch. */
export function without(branch: Branch, ...parts: readonly Part[]): Effect.Effect<string, GitError, FileSystem> {
  return Effect.gen(function* () {
    const { repository, base, commit } = branch;
    const whole: string[] = [];
    const texts = new Map<string, string>();
    for (const file of branch.files) {
      const text = undone(branch, file, parts);
      if (text === true) whole.push(file.path);
      else if (text !== false && text !== file.after) texts.set(file.path, text);
    }
    if (whole.length + texts.size === 0) return commit;
    const onto = yield* overlay(repository, { onto: commit, from: base, paths: whole });
    const tree = yield* overlay(repository, { onto, from: yield* treeOfFiles(repository, texts), paths: texts.keys() });
    return yield* writeCommit(repository, { tree, parents: [base], message: `Without ${parts.join(" and ")}\n` });
  });
}

/** Whether a file goes back whole, or else the text that it has with those parts undone. */
function undone({ freeze }: Branch, file: BranchFile, parts: readonly Part[]): boolean | string {
  const { path, role, embedded, before, after } = file;
  if (role === "test") return parts.includes("tests");
  if (role === "config") return parts.includes("checks");
  if (role === "manifest") {
    const isEdited = before !== undefined && after !== undefined && changedSettings(file, freeze).length > 0;
    const read = (text: string): ReturnType<typeof freeze.readManifest> => freeze.readManifest(path, text);
    return isEdited && parts.includes("checks") && withBaseSettings({ before, after, read });
  }
  if (role !== "source") return false;
  if (!embedded || before === undefined || after === undefined) return parts.includes("code");
  const code = parts.includes("code") ? before : after;
  return withTestModule(code, parts.includes("tests") ? before : after);
}
