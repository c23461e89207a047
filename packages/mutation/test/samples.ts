import { readFileSync } from "node:fs";
import type { Mutants, Source } from "../src/index.js";
import { openMutator } from "../src/node.js";

/** The text of a file in `samples/`. */
export const sample = (file: string): string => readFileSync(new URL(`samples/${file}.txt`, import.meta.url), "utf8");

/** What can be done to a text, of which every line has changed unless some are given. */
export const mutate = (file: string, text: string, lines: Source["lines"] = [[1, 100_000]]): Promise<Mutants> =>
  openMutator().mutantsOf({ file, text, lines });

/** What each of its mutants says that it does. */
export const changes = async (...source: Parameters<typeof mutate>): Promise<string[]> =>
  (await mutate(...source)).mutants.map(({ change }) => change);
