export { findGit, GitError } from "./git.js";
export { findRepository, headCommit, type Repository } from "./repository.js";
export { changesBetween } from "./trees.js";
export { openPool } from "./worktrees/pool.js";
