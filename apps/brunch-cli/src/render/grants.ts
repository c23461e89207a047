import type { Grant } from "@brunchkit/cook";
import { type Colors, labelled, safeLine } from "./text.js";

/** The keys of `brunch.yaml` that need trust, under a heading, each with its values and what they allow. */
export function renderGrants(heading: string, grants: readonly Grant[], colors: Colors): string {
  const rows = [...new Map(grants.map(({ key, effect }) => [key, effect]))].map(([key, effect]): [string, string] => {
    const values = grants.filter((each) => each.key === key).map(({ value }) => safeLine(value));
    return [key, [...values, colors.dim(effect)].join("\n")];
  });
  return `${colors.bold(heading)}\n${labelled(rows, colors)}`;
}

export const ASKS_FOR = "This repository's brunch.yaml asks for:";
