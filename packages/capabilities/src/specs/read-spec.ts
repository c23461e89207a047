import path from "node:path";
import type { FileFinding } from "@brunchkit/cook";
import type { Spec } from "@brunchkit/intent-graph";
import { importSpec, type SpecFile } from "@brunchkit/spec-import";
import { CapabilityError } from "../capability-error.js";
import { readSpecFiles } from "./spec-files.js";

/** A spec as it was read, and the reader's warnings. */
export interface ReadSpec {
  readonly spec: Spec;
  readonly findings: readonly FileFinding[];
}

/** Reads the spec in a file or a folder, with no agent. Prose comes back with no requirements. Throws a `CapabilityError`. */
export function readSpec(place: string): ReadSpec {
  const { spec, findings } = readSpecSource(place);
  return { spec, findings };
}

export function readSpecSource(place: string): ReadSpec & { readonly files: readonly SpecFile[] } {
  const { folder, files } = readSpecFiles(place);
  const read = importSpec(files);
  const findings = read.findings.map((finding) =>
    finding.file ? { ...finding, file: path.join(folder, finding.file) } : finding,
  );
  if (!read.ok) throw new CapabilityError("input", findings);
  return { spec: read.spec, findings, files };
}
