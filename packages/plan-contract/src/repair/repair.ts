import type { DocumentPath } from "@brunchkit/documents/internal";
import type { Patch } from "../patch.js";

/** One mechanical fault that was put right: its kind, what was done about it, and where it was. */
export interface Repair {
  readonly code: string;
  readonly message: string;
  readonly path: DocumentPath;
}

/** What a repair may need to know of the project. */
export interface RepairOptions {
  /** Names the integration test of an epic that lacks one. Without this, no target is added. */
  readonly seamTarget?: (epicId: string) => string;
}

/** A repair that is yet to be made. */
export interface Fix {
  readonly code: string;
  readonly message: string;
  readonly patch: Patch;
}

export const replace = (code: string, path: DocumentPath, value: unknown, message: string): Fix => ({
  code,
  message,
  patch: { op: "set", path, value },
});

export const drop = (code: string, path: DocumentPath, message: string): Fix => ({
  code,
  message,
  patch: { op: "remove", path },
});
