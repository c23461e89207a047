import type { OutputOf } from "@brunchkit/capabilities/workspace";
import { type Colors, safeLine } from "../text.js";
import { changeLines } from "./changes.js";

type Entry = OutputOf<"changeset.log">["changesets"][number];

const MAX_ADDED = 12;

/** Changesets, each with its author, its cause and its diff. */
export const renderLedger = (entries: readonly Entry[], colors: Colors): string =>
  entries
    .map((entry) => {
      const { revision, at, author, cause } = entry;
      const heading = `${colors.bold(`Revision ${revision}`)}  ${colors.dim(localTime(at))}  ${safeLine(author)}: ${safeLine(cause)}`;
      return [heading, ...changeLines(entry, colors, MAX_ADDED)].join("\n");
    })
    .join("\n\n");

const localTime = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
