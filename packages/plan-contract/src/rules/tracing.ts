import { didYouMean, type DocumentPath, nearest, pathName, quote } from "@brunchkit/documents/internal";
import type { Plan, PlanSpec, SpecItem } from "../plan.js";
import { journeysOf } from "./journeys.js";
import { error, type Rule } from "./rule.js";

export const SPEC_LISTS = ["requirements", "criteria", "constraints"] as const;

interface Reference {
  readonly id: string;
  readonly path: DocumentPath;
  readonly wanted: string;
  readonly known: ReadonlySet<string>;
}

export const duplicateSpecId: Rule = function* ({ plan: { spec } }) {
  const taken = new Map<string, DocumentPath>();
  for (const list of SPEC_LISTS) {
    for (const [index, { id }] of (spec?.[list] ?? []).entries()) {
      const first = taken.get(id);
      if (first) {
        const message = `The id ${quote(id)} is already used by ${pathName(first)}.`;
        const hint = "Rename one of them: ids are unique across requirements, criteria and constraints.";
        yield error("duplicate-spec-id", ["spec", list, index, "id"], message, hint);
      } else if (id !== "") taken.set(id, ["spec", list, index]);
    }
  }
};

export const danglingSpecReference: Rule = function* ({ plan, isFaulty }) {
  const { spec } = plan;
  // A spec with no items gives nothing to trace to, and one with a faulty list gives only a part.
  if (!spec || SPEC_LISTS.every((list) => spec[list].length === 0)) return;
  if (SPEC_LISTS.some((list) => isFaulty(["spec", list]))) return;
  for (const { id, path, wanted, known } of references(plan, spec)) {
    if (id === "" || known.has(id)) continue;
    yield error(
      "dangling-spec-reference",
      path,
      `${pathName(path)} names ${quote(id)}, which is not ${wanted} in the plan's spec.`,
      `${didYouMean(nearest(id, known))}Add it to the spec, or drop the reference.`,
    );
  }
};

export const uncoveredRequirement: Rule = function* ({ plan, isFaulty }) {
  if (!plan.spec || isFaulty(["slices"])) return;
  const covered = new Set(plan.slices.flatMap((slice) => slice.derived_from));
  for (const [index, { id }] of plan.spec.requirements.entries()) {
    if (id === "" || covered.has(id)) continue;
    yield error(
      "uncovered-requirement",
      ["spec", "requirements", index],
      `No slice is derived from the requirement ${quote(id)}.`,
      `Add ${quote(id)} to the derived_from of the slice that builds it, or take it out of the plan's requirements.`,
    );
  }
};

function* references(plan: Plan, spec: PlanSpec): Generator<Reference> {
  const { epics, slices } = plan;
  const ids = (items: readonly SpecItem[]): Set<string> => new Set(items.map(({ id }) => id));
  const requirement = { wanted: "a requirement", known: ids(spec.requirements) };
  const criterion = { wanted: "a criterion", known: ids(spec.criteria) };
  const item = { wanted: "an item", known: ids(SPEC_LISTS.flatMap((list): readonly SpecItem[] => spec[list])) };

  for (const [index, { verifies }] of spec.criteria.entries()) {
    for (const [position, id] of verifies.entries()) {
      yield { ...requirement, id, path: ["spec", "criteria", index, "verifies", position] };
    }
  }
  for (const [index, { examples }] of epics.entries()) {
    for (const [position, { criterion: id = "" }] of examples.entries()) {
      yield { ...criterion, id, path: ["epics", index, "examples", position, "criterion"] };
    }
  }
  for (const { step, path } of journeysOf(plan).flat()) {
    if (typeof step.criterion === "string") yield { ...criterion, id: step.criterion, path: [...path, "criterion"] };
  }
  for (const [index, { derived_from }] of slices.entries()) {
    for (const [position, id] of derived_from.entries()) {
      yield { ...item, id, path: ["slices", index, "derived_from", position] };
    }
  }
}
