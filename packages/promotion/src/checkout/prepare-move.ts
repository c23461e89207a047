import { mkdirSync } from "node:fs";
import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import { rawChanges } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";
import { type DraftIndex, draftIndex } from "./draft-index.js";
import { copyFile, FOLDER, onDisk, stampOf } from "./files.js";
import { inTheWay, type Move, type MoveContext, type MovedPath, Obstacle } from "./move.js";
import { isFile, obstaclesTo } from "./swap-files.js";

const SUBMODULE = "160000 ";

/**
 * Does all of a move that is slow, such as running smudge filters, and touches nothing of the checkout. It leaves the
 * new files, and copies of those that they replace, in the move's folder.
 */
export function prepareMove(
  context: MoveContext,
  { from, to }: Pick<Move, "from" | "to">,
): Effect.Effect<Move, Obstacle | GitError> {
  return Effect.gen(function* () {
    const { root } = context.repository;
    const before = path.join(context.folder, "before");
    const after = path.join(context.folder, "after");
    const start = from.commit ?? (yield* emptyTree(context));
    const trees = [start, to.commit];
    const entries = (yield* rawChanges(context.repository, start, to.commit)).map(({ path: file, modes, objects }) => {
      const version = (side: 0 | 1) => (modes[side] === "000000" ? {} : { entry: `${modes[side]} ${objects[side]}` });
      return { path: file, before: version(0), after: version(1) };
    });
    const unnamed = entries.find((change) => change.path.includes("\uFFFD"));
    if (unnamed)
      return yield* new Obstacle({
        message: `The name of ${unnamed.path} is not UTF-8, so Brunch cannot write the file. Use git itself.`,
      });

    // The stamps are taken before git says that these files hold no edit, so one that is made later cannot be missed.
    const stamped = yield* onDisk(() => {
      mkdirSync(after, { recursive: true });
      return entries.map((change) => {
        const now = stampIn(root, change, "before");
        if (!isFile(now) || now === "special") return { ...change, before: { ...change.before, stamp: now } };
        copyFile(path.join(root, change.path), path.join(before, change.path));
        return { ...change, before: { ...change.before, stamp: stampOf(before, change.path) } };
      });
    });
    const index = yield* draftIndex(context);
    yield* index.refresh;
    const trial = yield* index.git(["read-tree", "-m", "-u", "--dry-run", ...trees], { allow: [128] });
    if (trial.exitCode !== 0) return yield* new Obstacle({ message: trial.stderr.trim().replace(/^error: /, "") });

    const setting = yield* context.git(["config", "--type=bool", "core.sparseCheckout"], { allow: [1] });
    const sparse = setting.stdout.trim() === "true";
    yield* writeNewFiles(index, { trees, entries, sparse, into: after });
    const changes = yield* onDisk(() =>
      stamped.map((change) => ({ ...change, after: { ...change.after, stamp: stampIn(after, change, "after") } })),
    );
    // Git's trial lets an ignored file be replaced.
    yield* inTheWay(yield* onDisk(() => obstaclesTo(context, changes)));
    return { from, to, sparse, changes };
  });
}

function writeNewFiles(
  { git }: DraftIndex,
  { trees, entries, sparse, into }: { trees: string[]; entries: readonly MovedPath[]; sparse: boolean; into: string },
): Effect.Effect<void, Obstacle | GitError> {
  return Effect.gen(function* () {
    // Only `read-tree` knows sparse patterns and new attributes, but it cannot run filters from the checkout's root.
    if (sparse || entries.some((change) => path.basename(change.path) === ".gitattributes")) {
      const { stderr } = yield* git([`--work-tree=${into}`, "read-tree", "-m", "-u", ...trees]);
      if (stderr.includes("external filter")) yield* new Obstacle({ message: stderr.trim() });
      return;
    }
    yield* git(["read-tree", "-m", "-i", ...trees]);
    const stdin = entries.flatMap((change) => (change.after.entry ? `${change.path}\0` : [])).join("");
    yield* git(["checkout-index", "--ignore-skip-worktree-bits", `--prefix=${into}/`, "-z", "--stdin"], { stdin });
  });
}

/** A folder counts only where the commit has a submodule, and a file only where it has a file. */
function stampIn(root: string, change: MovedPath, side: "before" | "after"): string | undefined {
  const { entry } = change[side];
  const stamp = entry === undefined ? undefined : stampOf(root, change.path);
  return (stamp === FOLDER) === entry?.startsWith(SUBMODULE) ? stamp : undefined;
}

const emptyTree = ({ git }: MoveContext): Effect.Effect<string, GitError> =>
  Effect.map(git(["hash-object", "-t", "tree", "--stdin"], { stdin: "" }), ({ stdout }) => stdout.trim());
