import { randomBytes } from "node:crypto";
import * as fs from "node:fs/promises";
import path from "node:path";

/**
 * A file system for isomorphic-git, which writes an object straight to its name. One that was cut short there would
 * fail `git fsck` for good, and be taken for whole by the next write. Git itself prunes drafts with this prefix.
 */
export const WHOLE_FILES = { promises: { ...fs, writeFile } };

async function writeFile(file: string, content: Uint8Array): Promise<void> {
  const draft = path.join(path.dirname(file), `tmp_obj_${randomBytes(6).toString("hex")}`);
  try {
    await fs.writeFile(draft, content, { mode: 0o444, flush: true });
    await fs.rename(draft, file);
  } finally {
    await fs.rm(draft, { force: true });
  }
}
