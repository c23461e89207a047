/** What a confined command may touch. Everything not named here is read-only. Paths are absolute. */
export interface Confinement {
  readonly backend: "bubblewrap" | "sandbox-exec";
  readonly writable: readonly string[];
  /** Readable and never writable, even inside a writable or hidden folder, or the private temporary folder. */
  readonly readOnly: readonly string[];
  /** Folders and files that appear empty. */
  readonly hidden: readonly string[];
  /** Under bubblewrap: a loopback of its own, and no other network. */
  readonly privateLoopback?: boolean;
}
