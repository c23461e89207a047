import { type Graph, graphOf, verifiedBy, verifiersOf } from "./graph.js";
import type { Item, Spec } from "./spec.js";
import { isLive, ruledOutIn, workOf } from "./work-of.js";

/** Something that a spec lacks, a contradiction in it, or a demand that cannot be checked. */
export interface Gap {
  readonly kind: "gap" | "contradiction" | "uncheckable";
  readonly rule: string;
  /** The items concerned, the one at fault first. */
  readonly codes: readonly string[];
  readonly message: string;
}

interface Subject {
  readonly spec: Spec;
  readonly graph: Graph;
  /** The requirements that are still to be built. */
  readonly wanted: ReadonlySet<string>;
  /** Those that are live, but for the criteria of requirements that are not to be built. */
  readonly items: readonly Item[];
}

type Rule = (subject: Subject) => Gap[];

const verifiers = (graph: Graph, code: string): Item[] => verifiersOf(graph, code).filter(isLive);

const eachItem =
  (kind: Gap["kind"], rule: string, fault: (item: Item, subject: Subject) => string | false): Rule =>
  (subject) =>
    subject.items.flatMap((item) => {
      const found = fault(item, subject);
      return found ? { kind, rule, codes: [item.code], message: `${item.code} ${found}.` } : [];
    });

const noRequirement: Rule = ({ spec }) =>
  spec.items.some((item) => item.kind === "requirement" && isLive(item))
    ? []
    : [{ kind: "gap", rule: "no-requirement", codes: [], message: "The spec has no requirement." }];

const noCriterion = eachItem(
  "gap",
  "no-criterion",
  ({ code }, { graph, wanted }) =>
    wanted.has(code) && !verifiers(graph, code).some(({ kind }) => kind === "criterion") && "has no criterion",
);

const verifiesNothing = eachItem(
  "gap",
  "verifies-nothing",
  ({ code, kind }, { graph }) =>
    kind === "criterion" && verifiedBy(graph, code).length === 0 && "verifies no requirement",
);

const noContrast = eachItem("gap", "no-contrast", ({ code, kind, checkability }, { graph }) => {
  if (kind !== "criterion" || checkability !== "automated") return false;
  const shown = new Set(verifiers(graph, code).map(({ polarity }) => polarity));
  const missing = (["positive", "negative"] as const).filter((polarity) => !shown.has(polarity));
  return missing.length > 0 && `has no ${missing.join(" or ")} example`;
});

const uncheckable = eachItem("uncheckable", "uncheckable", ({ checkability }) =>
  checkability === "unclear"
    ? "cannot be checked as it is worded"
    : checkability === "manual" && "can be checked only by a person",
);

const ruledOut: Rule = ({ spec }) => {
  const ruledOutBy = ruledOutIn(spec);
  if (ruledOutBy.size === 0) return [];
  const otherwise = workOf({ ...spec, edges: spec.edges.filter(({ relation }) => relation !== "rules_out") });
  return otherwise.requirements.flatMap(({ code }) =>
    (ruledOutBy.get(code) ?? []).map((ruler) => ({
      kind: "contradiction",
      rule: "ruled-out",
      codes: [code, ruler],
      message: `${code} is a requirement, and ${ruler} rules it out, so it will not be planned.`,
    })),
  );
};

/** What a spec's structure shows to be wrong with it. What its words mean is for a model to judge. */
export function gapsOf(spec: Spec): Gap[] {
  const graph = graphOf(spec);
  const { requirements, left } = workOf(spec);
  const settled = new Set(left.map(({ item }) => item.code));
  const items = spec.items.filter((item) => {
    const targets = verifiedBy(graph, item.code);
    return isLive(item) && !item.done && (targets.length === 0 || targets.some((code) => !settled.has(code)));
  });
  const subject = { spec, graph, items, wanted: new Set(requirements.map(({ code }) => code)) };
  return [noRequirement, ruledOut, noCriterion, verifiesNothing, noContrast, uncheckable].flatMap((rule) =>
    rule(subject),
  );
}
