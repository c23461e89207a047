import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type GitError, line, orGitError } from "../git.js";
import type { Repository } from "../repository.js";
import { type LeaseRecord, leaseRecordFile } from "./worktree.js";

/**
 * A stored run of the first release may have left linked worktrees in `folder`. This takes them off the user's list,
 * and writes down the commit of each, so that its edits are saved like any other's.
 */
export function unlinkWorktrees(
  { program, commonDir }: Repository,
  folder: string,
): Effect.Effect<void, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const records = path.join(commonDir, "worktrees");
    for (const name of yield* Effect.orElseSucceed(fs.readDirectory(records), () => [])) {
      const record = path.join(records, name);
      const link = yield* Effect.orElseSucceed(fs.readFileString(path.join(record, "gitdir")), () => "");
      const location = path.dirname(path.resolve(record, link.trim()));
      if (!location.startsWith(`${folder}/`)) continue;
      const privateDir = `${location}.private`;
      // One that was never filled, or is half removed, was in nobody's hands.
      const parts = [location, path.join(privateDir, "index"), path.join(record, "index"), path.join(record, "HEAD")];
      if (yield* orGitError(Effect.every(parts, (part) => fs.exists(part)))) {
        const commit = line(yield* program.run([`--git-dir=${record}`, "rev-parse", "HEAD"]));
        const leaseRecord: LeaseRecord = { commit, secretFiles: [], large: [] };
        yield* orGitError(fs.writeFileString(leaseRecordFile({ privateDir }), JSON.stringify(leaseRecord)));
      }
      yield* orGitError(fs.remove(record, { recursive: true, force: true }));
    }
  });
}
