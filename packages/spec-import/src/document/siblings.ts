import { type Block, opening } from "../markdown/block.js";
import { definitionOf, hasCriteria } from "./definitions.js";
import { labelOf } from "./roles.js";
import type { Scope } from "./scope.js";

const STEP = /^[*_]{0,2}(given|when|then|and|but)\b/i;

/** A run of blocks, with those that Markdown sets side by side but that belong together made one. */
export const regrouped = (blocks: readonly Block[], scope: Scope): readonly Block[] =>
  blocks.length < 2 ? blocks : joinSteps(adoptCriteria(blocks, scope), scope);

/** A scenario written as a bullet for each of Given, When and Then is one criterion. */
function joinSteps(blocks: readonly Block[], { owner, role }: Scope): readonly Block[] {
  if (!owner && role !== "criteria" && role !== "stories") return blocks;
  const joined: Block[] = [];
  let open: { block: Block; concluded: boolean } | undefined;
  for (const block of blocks) {
    const step = block.type === "heading" ? undefined : STEP.exec(block.text)?.[1]?.toLowerCase();
    const concludes = step !== undefined && /\bthen\b|\bshall\b/i.test(block.text);
    const starts = step === "given" || (step === "when" && (!open || open.concluded || concludes));
    if (open && step && !starts && open.block.children.length === 0) {
      Object.assign(open.block, { text: `${open.block.text} ${block.text}`, end: block.end, children: block.children });
      open.concluded ||= concludes;
    } else {
      open = starts ? { block: { ...block }, concluded: concludes } : undefined;
      joined.push(open?.block ?? block);
    }
  }
  return joined;
}

/** An "Acceptance Criteria" heading at the level of its requirement is that requirement's, unless it closes them all. */
function adoptCriteria(blocks: readonly Block[], scope: Scope): readonly Block[] {
  const headings = blocks.filter(({ type }) => type === "heading");
  const criteria = new Set(
    headings.filter((each) => labelOf(each)?.role === "criteria" && !/success/i.test(opening(each.text))),
  );
  if (criteria.size === 0) return blocks;
  const statements = new Set(headings.filter((each) => (definitionOf(each, scope)?.as ?? "criterion") !== "criterion"));
  const [before, closing] = headings.slice(-2);
  const closesAll = criteria.size === 1 && statements.size > 1 && closing !== undefined && criteria.has(closing);
  if (closesAll && before && (hasCriteria(before) || ![...statements].some(hasCriteria))) return blocks;
  const adopted: Block[] = [];
  for (const block of blocks) {
    const last = adopted.at(-1);
    if (last && statements.has(last) && criteria.has(block)) {
      adopted[adopted.length - 1] = { ...last, children: [...last.children, block] };
    } else adopted.push(block);
  }
  return adopted;
}
