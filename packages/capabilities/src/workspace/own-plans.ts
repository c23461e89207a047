import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** The plans of a workspace that may not write in the checkout. They last until it is closed. */
export interface OwnPlans {
  /** A name for a new one. */
  readonly newFile: () => string;
  /** Takes note that one has been written, which makes it the `latest`. */
  readonly add: (file: string) => void;
  readonly has: (file: string) => boolean;
  readonly latest: () => string | undefined;
  readonly remove: () => void;
}

export function openOwnPlans(): OwnPlans {
  const files: string[] = [];
  let folder: string | undefined;
  let named = 0;
  return {
    newFile() {
      folder ??= realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-plans-")));
      named += 1;
      return path.join(folder, `plan-${named}.yaml`);
    },
    add: (file) => void files.push(file),
    has: (file) => files.includes(file),
    latest: () => files.at(-1),
    remove() {
      if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
    },
  };
}
