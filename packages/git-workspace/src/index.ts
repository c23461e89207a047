export { type CheckoutNeeds, checkoutNeeds } from "./checkout-needs.js";
export { type Commit, commitsBetween, isAncestor, type NewCommit, treeOf, writeCommit } from "./commits.js";
export { findGit, type Git, GitError, type GitOptions, type GitProgram, orGitError, runToCompletion } from "./git.js";
export { type Identity, type Person, userIdentity } from "./identity.js";
export { mergeCommits, type Merged } from "./commits.js";
export { checkoutsOf, deleteRef, isCheckedOut, listRefs, moveRef, readRef } from "./refs.js";
export {
  createRepository,
  findRepository,
  headCommit,
  ignoredAmong,
  type Repository,
  uncommittedPaths,
} from "./repository.js";
export {
  changesBetween,
  listTree,
  overlay,
  patchBetween,
  type PathChange,
  pathsWithChangedLines,
  readBlobs,
  type TreeEntry,
} from "./trees.js";
export { treeOfFiles } from "./trees.js";
export { safePathIn } from "./worktrees/worktree.js";
export { type Lease, openPool, type PoolOptions, type WorktreePool } from "./worktrees/pool.js";
export { type ReclaimOptions, reclaimWorktrees } from "./worktrees/reclaim.js";
export type { Snapshot } from "./worktrees/snapshot.js";
export type { Worktree } from "./worktrees/worktree.js";
