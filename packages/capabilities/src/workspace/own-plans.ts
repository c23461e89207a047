import { randomBytes } from "node:crypto";
import path from "node:path";
import { type Environment, placeAt, stateFolder } from "@brunchkit/state-folder";

/** The plans that a workspace has made, where it may not write in the checkout. They are kept beside the planner's logs. */
export interface OwnPlans {
  /** A name for a new one. */
  readonly newFile: () => string;
  /** Takes note that one has been written, which makes it the `latest`. */
  readonly add: (file: string) => void;
  readonly has: (file: string) => boolean;
  readonly latest: () => string | undefined;
}

export function openOwnPlans(root: string, env: Environment | undefined): OwnPlans {
  const files: string[] = [];
  return {
    newFile: () => path.join(placeAt(stateFolder(root, env)).plans, `plan-${randomBytes(4).toString("hex")}.yaml`),
    add: (file) => void files.push(file),
    has: (file) => files.includes(file),
    latest: () => files.at(-1),
  };
}
