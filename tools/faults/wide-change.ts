import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Plan } from "@brunchkit/plan-contract";
import { planOf, sliceOf } from "../testing/random-plans.js";
import { codeFor, scriptFor } from "../testing/scripted-edits.js";
import type { Stage } from "./stage.js";

/** Enough files that writing them takes a time which a kill can hit. */
const many = (folder: string, version: string): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [`data/${folder}/${index}.txt`, `${version} ${index}\n`]),
  );

const GONE = { ...many("gone", "old"), "data/becomes-folder": "old\n", "data/becomes-file/inner.txt": "old\n" };

/** What the change finds. */
export const OLD_FILES: Readonly<Record<string, string>> = { ...many("changed", "old"), ...GONE };

/** What it leaves. */
export const NEW_FILES: Readonly<Record<string, string>> = {
  ...many("added", "new"),
  ...many("changed", "new"),
  "data/becomes-folder/inner.txt": "new\n",
  "data/becomes-file": "new\n",
  "data/filtered.dat": "new\n",
};

/** Gives a stage a plan of one slice that adds, changes and deletes files, and turns one into a folder and back. */
export function planWideChange({ folder }: Stage, mode: Plan["mode"]): void {
  const plan = planOf([sliceOf("a", { writes: ["src/a.mjs", "data"] })], { mode });
  const clear = { delete: ["data/gone", "data/becomes-folder", "data/becomes-file"] };
  const turns = { a: { "code-writer": [...(mode === "brownfield" ? [clear] : []), codeFor("a", NEW_FILES)] } };
  writeFileSync(path.join(folder, "plan.yaml"), JSON.stringify(plan));
  writeFileSync(path.join(folder, "script.json"), scriptFor(plan.slices, turns));
}
