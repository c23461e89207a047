import type { ChangedFile, Violation } from "./changed-file.js";
import { type Freeze, isFrozen } from "./freeze.js";
import { type DependencyChange, manifestChange } from "./manifests.js";
import { structuralViolations } from "./structure.js";

/** A unit's whole change, after frozen paths have been put back. */
export interface AuditInput {
  /** From the tip that it is built on. */
  readonly changes: readonly ChangedFile[];
  /** Every link in the resulting tree, and where it points. */
  readonly links: ReadonlyMap<string, string>;
  readonly freeze: Freeze;
  readonly writes: readonly string[];
  /** The paths that the unit's test writer changed, and those among them that it declared as amendments. */
  readonly testFiles: readonly string[];
  readonly amended: readonly string[];
  /** In greenfield, another slice that declares the path. */
  readonly ownerOf?: ((path: string) => string | undefined) | undefined;
}

/** What an audit found. The change passes when there are no violations; the rest is for the report and the reviewer. */
export interface Audit {
  readonly violations: readonly Violation[];
  /** Changed paths that `writes` does not cover. */
  readonly undeclared: readonly string[];
  readonly dependencies: readonly DependencyChange[];
  /** Tests and configuration that were there before and changed, by right of a target, `writes` or an amendment. */
  readonly unfrozen: readonly string[];
}

/** Audits a change, as a pure function of its manifest. */
export function auditChange({ changes, links, freeze, writes, testFiles, amended, ownerOf }: AuditInput): Audit {
  const violations = structuralViolations(changes, links);
  const undeclared: string[] = [];
  const unfrozen: string[] = [];
  const dependencies: DependencyChange[] = [];
  const byTestWriter = new Set(testFiles);
  const exempt = new Set([...writes, ...amended]);
  for (const change of changes) {
    const { path, kind } = change;
    const role = freeze.roleOf(path);
    if (role === "manifest") {
      const { parses, guarded, dependencies: moved } = manifestChange(change, freeze);
      dependencies.push(...moved);
      if (!parses) violations.push({ path, message: "does not parse" });
      else if (guarded.length > 0 && exempt.has(path)) unfrozen.push(path);
      else if (guarded.length > 0)
        violations.push({ path, message: `changes how tests or gates run; put back ${guarded.join(", ")}` });
    } else if (isFrozen(role)) {
      if (!byTestWriter.has(path) && (role === "target" || !exempt.has(path)))
        violations.push({ path, message: "is frozen" });
      else if (kind !== "added" || (role !== "test" && role !== "target")) unfrozen.push(path);
    } else if (role === "source" && !writes.some((declared) => `${path}/`.startsWith(`${declared}/`))) {
      const owner = ownerOf?.(path);
      if (owner === undefined) undeclared.push(path);
      else violations.push({ path, message: `belongs to the slice "${owner}"; put it back as it was` });
    }
  }
  return { violations, undeclared, dependencies, unfrozen };
}
