import { grouped } from "@brunchkit/documents/internal/grouped";
import type { Diff, Edge, Item, Spec } from "@brunchkit/intent-graph";
import { type ItemKind, KIND_HEADINGS } from "@brunchkit/intent-graph/internal";
import { lines, paragraphs } from "../text.js";
import { aside, type Layout, paragraph } from "./layout.js";

type Entry = Diff["items"][number];

/** What can stand under what. Each step goes down, so a cycle of edges hides nothing. */
const DEPTHS: Partial<Record<ItemKind, number>> = { requirement: 0, invariant: 0, criterion: 1, example: 2 };

const NO_DIFF: Diff = { items: [], linked: [], unlinked: [] };

/** Items by kind, with criteria and examples under what they verify. All that `diff` does is marked, or listed below. */
export function renderItems(layout: Layout, set: Pick<Spec, "items" | "edges">, diff: Diff = NO_DIFF): string {
  const entries = new Map(diff.items.map((entry) => [entry.code, entry]));
  const items = new Map(set.items.map((item) => [item.code, item]));
  for (const { code, before, after } of diff.items) items.set(code, (after ?? before) as Item);
  const isRemoved = (code: string): boolean => entries.has(code) && !entries.get(code)?.after;
  const depthOf = (code: string): number => DEPTHS[items.get(code)?.kind ?? "goal"] ?? NaN;

  const parents = new Map<string, string>();
  for (const { from, relation, to } of [...set.edges, ...diff.unlinked.filter(({ from }) => isRemoved(from))])
    if (relation === "verifies" && depthOf(to) < depthOf(from) && !parents.has(from)) parents.set(from, to);
  const children = grouped([...items.values()].map((item) => [parents.get(item.code), item]));
  const ruledOutBy = new Map(
    set.edges.flatMap(({ from, relation, to }) => (relation === "rules_out" ? [[to, from]] : [])),
  );
  const branch = (item: Item, depth: number): string =>
    lines(
      renderItem(layout, { item, depth, entry: entries.get(item.code), marked: diff !== NO_DIFF }),
      ruledOutBy.has(item.code) && aside(layout, `ruled out by ${ruledOutBy.get(item.code)}`, under(item, depth)),
      ...(children.get(item.code) ?? []).map((child) => branch(child, depth + 1)),
    );
  const sections = Object.entries(KIND_HEADINGS).map(([kind, heading]) => {
    const roots = (children.get(undefined) ?? []).filter((item) => item.kind === kind);
    return roots.length > 0 && lines(layout.colors.bold(heading), ...roots.map((item) => branch(item, 0)));
  });
  const isDrawn = ({ from, relation, to }: Edge): boolean =>
    relation === "verifies" && parents.get(from) === to && entries.has(from) && !entries.get(from)?.before;
  const named = (edges: readonly Edge[], lead: string): string | false =>
    edges.length > 0 &&
    aside(
      layout,
      edges.map(({ from, relation, to }) => `${from} ${relation.replace("_", " ")} ${to}`).join(", "),
      lead,
    );
  return paragraphs(
    ...sections,
    lines(
      named(
        diff.linked.filter((edge) => !isDrawn(edge)),
        "Links: ",
      ),
      named(
        diff.unlinked.filter(({ from, to }) => !isRemoved(from) && !isRemoved(to)),
        "Unlinks: ",
      ),
    ),
  );
}

interface ItemRow {
  readonly item: Item;
  readonly depth: number;
  readonly entry: Entry | undefined;
  /** Whether there is a margin for marks. */
  readonly marked: boolean;
}

function renderItem(layout: Layout, { item, depth, entry, marked }: ItemRow): string {
  const { colors } = layout;
  const [sign, word, paint] = !entry
    ? [" ", "", String]
    : !entry.before
      ? ["+", "new", colors.green]
      : entry.after
        ? ["~", "changed", colors.yellow]
        : ["-", "removed", colors.red];
  const margin = `${marked ? paint(sign) : " "} ${"  ".repeat(depth)}`;
  const was = entry?.before && entry.after && itemText(entry.before);
  return lines(
    paragraph(layout, itemText(item), {
      lead: `${margin}${colors.cyan(item.code)} `,
      tail: word && paint(`(${word})`),
    }),
    was !== itemText(item) && was && aside(layout, was, `${under(item, depth)}was: `),
  );
}

const under = ({ code }: Item, depth: number): string => " ".repeat(3 + 2 * depth + code.length);

const CHECKS = { automated: "", manual: " [checked by hand]", unclear: " [cannot be checked]" };

const itemText = ({ content, polarity, checkability = "automated", done, shelved, change }: Item): string =>
  `${polarity === "negative" ? "[must not happen] " : ""}${content}${CHECKS[checkability]}${done ? " [done]" : ""}${shelved ? ` [${shelved}]` : ""}${change === "removed" ? " [to be taken out]" : ""}`;

/** A diff alone, without the items that it leaves as they are. */
export const renderDiff = (layout: Layout, diff: Diff): string =>
  renderItems(layout, { items: [], edges: diff.linked }, diff);

/** Such as "3 new, 1 changed". */
export function tally({ items }: Diff): string {
  const counts = [
    [items.filter(({ before }) => !before).length, "new"],
    [items.filter(({ before, after }) => before && after).length, "changed"],
    [items.filter(({ after }) => !after).length, "removed"],
  ] as const;
  return counts.flatMap(([count, word]) => (count > 0 ? `${count} ${word}` : [])).join(", ") || "no item changed";
}

/** A stored spec, whole. */
export const renderWholeSpec = (layout: Layout, spec: Spec): string =>
  paragraphs(
    paragraph(layout, spec.title || "Untitled", { style: layout.colors.bold }),
    renderItems(layout, spec) || aside(layout, "Nothing has been captured yet."),
  );
