import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Setting } from "@brunchkit/planner/internal";
import type { InspectedProject } from "@brunchkit/project/internal";
import { badEnvironment, rethrow } from "../capability-error.js";

/** Gives a planner's setting a copy of the committed files, less `without`, for as long as `plan` lasts. */
export async function withCode<A>(
  { copyHead }: InspectedProject,
  { setting, without }: { readonly setting: Setting; readonly without: readonly string[] },
  plan: (setting: Setting) => Promise<A>,
): Promise<A> {
  if (setting.listing.files.length === 0) return plan(setting);
  const parent = await mkdtemp(path.join(tmpdir(), "brunch-plan-")).catch(({ message }: Error) => {
    throw badEnvironment("no-temporary-folder", message, "Check that TMPDIR can be written.");
  });
  try {
    return await plan({ ...setting, code: await copyHead(await realpath(parent), { without }).catch(rethrow) });
  } finally {
    await rm(parent, { recursive: true, force: true });
  }
}
