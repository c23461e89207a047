import { cp, mkdir, mkdtemp, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { doctor, init, trust } from "@brunchkit/project";
import { badEnvironment, distrust, findSettings, toPromise } from "@brunchkit/project/internal";
import { findGit } from "@brunchkit/git-workspace";
import { createRepository } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";
import { badInput } from "../capability-error.js";
import { terminalCapability } from "../capability.js";

/** Those that set a repository up. They give trust, write brunch.yaml or run its commands, which only a person may allow. */
export const PROJECT_CAPABILITIES = {
  "project.init": terminalCapability(init),
  "project.survey": terminalCapability(findSettings),
  "project.doctor": terminalCapability(doctor),
  "project.trust": terminalCapability(trust),
  "project.distrust": terminalCapability(distrust),
  "project.createDemo": terminalCapability(createDemo),
};

/** Makes a repository of a copy of `template`, in `dir` or else in a temporary folder. */
async function createDemo(input: { template: string; dir: string | undefined }): Promise<{ dir: string }> {
  const dir =
    input.dir === undefined
      ? await mkdtemp(path.join(tmpdir(), "brunch-demo-"))
      : await emptyFolder(path.resolve(input.dir));
  const creating = findGit(process.env).pipe(
    Effect.tap(() => Effect.promise(() => cp(input.template, dir, { recursive: true }))),
    Effect.flatMap((git) => createRepository(git, dir, "Start the link shortener\n")),
    Effect.mapError(({ message }) => badEnvironment("git-unusable", message, "Install git 2.38 or later.")),
  );
  await toPromise(creating);
  return { dir };
}

async function emptyFolder(dir: string): Promise<string> {
  const hint = "Name a new or empty folder, or none for a temporary one.";
  await mkdir(dir, { recursive: true }).catch(({ message }: Error) => {
    throw badInput("bad-folder", `Cannot make the folder ${dir}: ${message}`, hint);
  });
  if ((await readdir(dir)).length > 0) throw badInput("folder-not-empty", `${dir} is not empty.`, hint);
  return dir;
}
