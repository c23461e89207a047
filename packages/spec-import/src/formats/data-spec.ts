import { type Draft, finish, type Reading } from "../draft.js";
import { readDataFile, textOf } from "../files/data-file.js";
import type { SourceFile } from "../files/source-file.js";
import { error, Refusal } from "../finding.js";
import { isBrunchSpec, readSpecFile } from "../spec-file/read-spec-file.js";
import { isSnapshot, readSnapshot } from "./snapshot.js";
import { isTaskMaster, readTaskMaster } from "./task-master.js";

/** Reads a JSON or YAML file as the format that its keys show it to be. */
export function readDataSpec(file: SourceFile, files: readonly SourceFile[], defaultTitle: string): Reading {
  const data = readDataFile(file);
  const title = (draft: Draft): string => draft.title || defaultTitle;
  if (isBrunchSpec(data.root)) return readSpecFile(data, defaultTitle);
  if (isSnapshot(data.root)) {
    const draft = readSnapshot(data);
    return finish(draft, "snapshot", title(draft));
  }
  const { fields } = data.root;
  // What `spec show --json` prints has tasks too.
  if (isTaskMaster(data.root) && !fields?.has("items")) {
    const state = files.find(({ name, folder }) => name === "state.json" && `${folder}tasks/` === file.folder);
    const draft = readTaskMaster(data, state && textOf(readDataFile(state).root, "currentTag"));
    return finish(draft, "taskmaster", title(draft));
  }
  const hint = fields?.has("slices")
    ? "This looks like a plan, not a spec. Run it with `brunch cook`."
    : 'A Task Master file has "tasks", a snapshot has "requirements", and a Brunch spec file starts with "brunch_spec: 1".';
  throw new Refusal(
    error("unknown-format", "This file has no requirements in a format that Brunch reads.", hint, { file: file.path }),
  );
}
