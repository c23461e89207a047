// Looks at files that may not be there. One that cannot be read counts as absent, and is reported by whatever needs it.
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";

export const statOf = (file: string): Stats | undefined => orNothing(() => statSync(file, { throwIfNoEntry: false }));

export const textOf = (file: string): string | undefined => orNothing(() => readFileSync(file, "utf8"));

/** What a folder holds. One that cannot be listed holds nothing. */
export const entriesOf = (folder: string): Dirent[] =>
  orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const realPathOf = (location: string): string =>
  orNothing(() => realpathSync.native(location)) ?? path.resolve(location);
