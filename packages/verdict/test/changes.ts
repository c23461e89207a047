import { profiles } from "@brunchkit/toolchain-profiles";
import type { Project } from "@brunchkit/toolchain-profiles/internal";
import { type Audit, auditChange, type AuditInput } from "../src/changes/audit.js";
import type { ChangedFile } from "../src/changes/changed-file.js";
import { createFreeze, type Freeze, type FreezeInput } from "../src/changes/freeze.js";

export const TARGET = "test/mine.test.js";
export const OTHER_TARGET = "test/theirs.test.js";

export const projectAt = (root: string): Project => ({ root, profile: profiles.find(({ id }) => id === "node-test")! });

export const freezeOf = (input: Partial<FreezeInput> = {}): Freeze =>
  createFreeze({
    projects: [projectAt("")],
    targets: [TARGET, OTHER_TARGET],
    protect: ["golden/**"],
    scripts: ["scripts/lint.sh"],
    ...input,
  });

export const freeze = freezeOf();

export const added = (path: string, after?: string): ChangedFile => ({ path, kind: "added", type: "file", after });
export const deleted = (path: string, before?: string): ChangedFile => ({
  path,
  kind: "deleted",
  type: "file",
  before,
});
export const modified = (path: string, before?: string, after?: string): ChangedFile => ({
  path,
  kind: "modified",
  type: "file",
  before,
  after,
});

export const MANIFEST = { name: "app", scripts: { test: "node --test" }, dependencies: { left: "1.0.0" } };

/** A change to the root's package.json that replaces some of its fields. */
export const manifestWith = (fields: object): ChangedFile =>
  modified("package.json", JSON.stringify(MANIFEST), JSON.stringify({ ...MANIFEST, ...fields }));

export const audit = (changes: readonly ChangedFile[], input: Partial<AuditInput> = {}): Audit =>
  auditChange({ changes, links: new Map(), freeze, writes: [], testFiles: [], amended: [], ...input });

export const refused = (...args: Parameters<typeof audit>): string[] =>
  audit(...args).violations.map(({ path }) => path);
