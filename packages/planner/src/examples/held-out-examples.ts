import { graphOf, type Item, ruledOutIn, type Spec } from "@brunchkit/intent-graph";
import { verifiedBy } from "@brunchkit/intent-graph/internal";
import type { Plan } from "@brunchkit/plan-contract";

/** An example of the spec, and the codes of what it verifies in the plan. */
export interface HeldOut {
  readonly item: Item;
  readonly verifies: readonly string[];
  /** The first of those that is a criterion. */
  readonly criterion: string | undefined;
}

/** The examples that bear on a plan. One is left out if all that it verifies is: it would fail for work that nobody asked for. */
export function heldOutExamples(spec: Spec, plan: Plan): HeldOut[] {
  const { requirements = [], criteria = [], constraints = [] } = plan.spec ?? {};
  const graph = graphOf(spec);
  const ruledOut = ruledOutIn(spec);
  const inPlan = new Set([...requirements, ...criteria, ...constraints].map(({ id }) => id));
  return spec.items.flatMap((item) => {
    const { code, kind, change, done, shelved } = item;
    if (kind !== "example" || change === "removed" || done || shelved || ruledOut.has(code)) return [];
    const targets = verifiedBy(graph, code);
    const verifies = targets.filter((target) => inPlan.has(target) && !ruledOut.has(target));
    const criterion = verifies.find((target) => graph.item(target)?.kind === "criterion");
    return targets.length > 0 && verifies.length === 0 ? [] : { item, verifies, criterion };
  });
}

/** What was extracted from prose can still stand in the context around it. This takes the examples' passages out of a text. */
export function withoutExamples({ items }: Spec): (text: string) => string {
  const passages = items
    .flatMap(({ kind, quote }) => (kind === "example" && quote?.trim()) || [])
    .flatMap((quote) => [quote, quote.replace(/\s+/g, " ")]);
  return (text) => passages.reduce((left, passage) => left.replaceAll(passage, "[held out]"), text);
}
