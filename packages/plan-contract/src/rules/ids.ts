import { type DocumentPath, pathName, quote } from "@brunchkit/documents/internal";
import { utf8Length } from "@brunchkit/documents/internal/text";
import type { Plan } from "../plan.js";
import { error, foldName, type Rule, UNIT_LISTS } from "./rule.js";

const MAX_BYTES = 100;
const RESERVED = new Set(["plan", "run"]);
// Marks are parts of letters: many scripts cannot be written without them.
const FOREIGN = /[^\p{L}\p{M}\p{N}_.-]|\p{Default_Ignorable_Code_Point}/u;

interface Named {
  readonly kind: "epic" | "slice" | "example";
  readonly id: string;
  readonly path: DocumentPath;
}

export const invalidId: Rule = function* ({ plan }) {
  for (const { kind, id, path } of [...units(plan), ...examples(plan)]) {
    const problem = idProblem(id);
    if (problem) {
      const hint =
        'An id becomes part of a git ref and a file name: use letters, digits, "_" and "-", as in parse-dates.';
      yield error("invalid-id", [...path, "id"], `The ${kind} id ${quote(id)} ${problem}.`, hint);
    } else if (kind !== "example" && RESERVED.has(foldName(id))) {
      const message = `The ${kind} id ${quote(id)} is reserved: Brunch has units of its own called "plan" and "run".`;
      yield error("reserved-id", [...path, "id"], message, `Choose another id, such as ${quote(`${id}-${kind}`)}.`);
    }
  }
};

export const duplicateUnitId: Rule = ({ plan }) => duplicates(units(plan), "slices and epics");

export const duplicateExampleId: Rule = ({ plan }) => duplicates(examples(plan), "the plan's examples");

function* duplicates(all: Iterable<Named>, scope: string): ReturnType<Rule> {
  const taken = new Map<string, Named>();
  for (const named of all) {
    const { kind, id, path } = named;
    const folded = foldName(id);
    const first = taken.get(folded);
    if (!first) {
      taken.set(folded, named);
      continue;
    }
    const spelling = first.id === id ? "" : ` as ${quote(first.id)}, which differs only in case or Unicode form`;
    yield error(
      `duplicate-${kind}-id`,
      [...path, "id"],
      `The ${kind} id ${quote(id)} is already used by ${pathName(first.path)}${spelling}.`,
      `Rename one of them: ids are unique across ${scope}.`,
    );
  }
}

/** Why an id is not safe in a ref or a file name, as a phrase that follows it. */
export function idProblem(id: string): string | undefined {
  const foreign = FOREIGN.exec(id)?.[0];
  if (foreign) return `contains ${foreign === " " ? "a space" : quote(foreign)}`;
  const start = /^[-.\p{M}]/u.exec(id)?.[0];
  if (start) return `starts with ${quote(start)}`;
  if (id.includes("..")) return 'contains ".."';
  const end = /\.(?:lock)?$/i.exec(id)?.[0];
  if (end) return `ends with ${quote(end)}`;
  if (id.length * 3 > MAX_BYTES && utf8Length(id) > MAX_BYTES) return `is longer than ${MAX_BYTES} bytes`;
  return undefined;
}

function* units(plan: Plan): Generator<Named> {
  for (const [kind, list] of UNIT_LISTS) {
    for (const [index, { id }] of plan[list].entries()) if (id !== "") yield { kind, id, path: [list, index] };
  }
}

function* examples(plan: Plan): Generator<Named> {
  for (const [epicIndex, epic] of plan.epics.entries()) {
    for (const [index, { id }] of epic.examples.entries()) {
      if (id !== "") yield { kind: "example", id, path: ["epics", epicIndex, "examples", index] };
    }
  }
}
