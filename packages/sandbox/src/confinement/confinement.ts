/** What a confined command may touch. Everything not named here is read-only. Paths are absolute. */
export interface Confinement {
  readonly backend: "bubblewrap" | "sandbox-exec";
  readonly writable: readonly string[];
  /** Readable and never writable, even inside a writable or hidden folder, or the private temporary folder. */
  readonly readOnly: readonly string[];
  /** Folders and files that appear empty. What is written in such a folder is gone when the command ends. */
  readonly hidden: readonly string[];
  /** What to put inside hidden folders. One is left out where another rule shows the real thing. */
  readonly standIns?: readonly StandIn[];
  /** Under bubblewrap: a loopback of its own, and no other network. */
  readonly privateLoopback?: boolean;
}

/**
 * What a command finds at a path: a file or folder from elsewhere, or a text. A writable source that does not exist is
 * made, as a folder. Changes to a text are thrown away.
 */
export type StandIn =
  | { readonly at: string; readonly source: string; readonly writable: boolean }
  | { readonly at: string; readonly text: string };
