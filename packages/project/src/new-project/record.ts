import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { replaceFile } from "@brunchkit/state-folder/internal";
import type { Locations } from "../locations.js";

/** What Brunch keeps of a repository that it has made in the user's folder, until a run lands there. */
export interface NewProject {
  readonly name: string;
  /** The last commit that Brunch made. Once `HEAD` is another, the repository is the user's like any other. */
  readonly commit: string;
  /** A digest of each copy of a spec that Brunch wrote, by its path. While it matches, the copy may be replaced. */
  readonly copies: Readonly<Record<string, string>>;
  /** The spec's files that hold examples. They are committed only after the run, so that no agent can read them. */
  readonly heldOut: readonly string[];
}

type Place = Pick<Locations, "state">;

const fileOf = ({ state }: Place): string => path.join(state, "new-project.json");

export const readNewProject = (place: Place): NewProject | undefined =>
  orNothing(() => JSON.parse(readFileSync(fileOf(place), "utf8")) as NewProject);

/** The record, if a commit is still all that the project has. */
export function newProjectAt(place: Place, commit: string | undefined): NewProject | undefined {
  const record = readNewProject(place);
  return record?.commit === commit ? record : undefined;
}

export const recordNewProject = (place: Place, record: NewProject): void =>
  replaceFile(fileOf(place), JSON.stringify(record));

export const forgetNewProject = (place: Place): void => rmSync(fileOf(place), { force: true });
