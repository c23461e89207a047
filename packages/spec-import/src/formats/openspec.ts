import { quote } from "@brunchkit/documents/internal";
import type { Item } from "@brunchkit/intent-graph";
import { skip } from "../document/entries.js";
import { readBlocks } from "../document/read-blocks.js";
import type { Document } from "../document/read-document.js";
import { isExcluding, labelOf } from "../document/roles.js";
import { type Scope, scopeOf } from "../document/scope.js";
import { REQUIREMENT_WORDS, SCENARIO_WORDS } from "../document/vocabulary.js";
import { add, type Draft, type Entry } from "../draft.js";
import { type Block, flatten, opening, render } from "../markdown/block.js";

const REQUIREMENT = new RegExp(`^[*_\`# ]{0,8}(?:${REQUIREMENT_WORDS}) ?[:：]\\s*`, "iu");
const SCENARIO = new RegExp(`^[*_]{0,2}(?:${SCENARIO_WORDS})(?: \\d+)? ?[:：]\\s*`, "iu");
const DELTA = /^(?:(added|modified|removed|renamed)(?: requirements?\b.*)?|requirements)$/i;

const isRequirement = ({ type, text }: Block): boolean => type === "heading" && REQUIREMENT.test(text);
const deltaOf = ({ type, text }: Block): RegExpExecArray | null =>
  type === "heading" ? DELTA.exec(opening(text)) : null;

export const isOpenSpec = ({ blocks }: Document): boolean =>
  flatten(blocks).some(
    (block) =>
      isRequirement(block) || (block.type === "heading" && /^(?:ADDED|MODIFIED|REMOVED|RENAMED) Req/.test(block.text)),
  );

/**
 * Reads one spec.md of OpenSpec. It goes by the order of headings and not by their levels, so that a stray heading
 * neither parts a scenario from its requirement nor turns a removed requirement into work.
 */
export function readOpenSpec({ file: { path: file }, blocks }: Document, draft: Draft): void {
  const scope: Scope = scopeOf(draft, file, true);
  let delta: string | undefined;
  let requirement: Entry | undefined;
  const change = (): Item["change"] => (delta === "renamed" ? "modified" : (delta as Item["change"]));

  function visit(run: readonly Block[], holder: Entry | undefined): void {
    let rest: Block[] = [];
    const flush = (): void => {
      readBlocks(
        rest,
        delta === "renamed" ? { ...scope, titles: [{ text: "Renamed requirements", used: true }] } : scope,
      );
      rest = [];
    };
    for (const block of run) {
      if (isStructure(block) || holdsStructure(block)) {
        flush();
        readStructure(block, holder);
      } else if (!holder) rest.push(block);
      else if (block.type === "markup") skip(scope, block, "a comment or markup");
      else if (isExcluding(labelOf(block)?.role)) readBlocks([block], { ...scope, owner: requirement });
      else holder.content += `\n${render(block)}`;
    }
    flush();
  }

  const isListedRemoval = (block: Block): boolean =>
    delta === "removed" && block.type === "bullet" && REQUIREMENT.test(block.text);
  const isScenario = ({ type, text }: Block): boolean =>
    type !== "code" && requirement !== undefined && SCENARIO.test(text);
  const isStructure = (block: Block): boolean =>
    isRequirement(block) || isListedRemoval(block) || isScenario(block) || deltaOf(block) !== null;
  const holdsStructure = (block: Block): boolean =>
    block.type === "heading" &&
    (!isExcluding(labelOf(block)?.role) || delta === "removed") &&
    block.children.some((child) => isStructure(child) || holdsStructure(child));

  function readStructure(block: Block, holder: Entry | undefined): void {
    const { line, children } = block;
    const nameAfter = (lead: RegExp): string =>
      block.text
        .replace(lead, "")
        .replace(block.type === "heading" ? /^$/ : /\*\*|`$/, "")
        .trim();
    const section = deltaOf(block);
    if (section) {
      delta = section[1]?.toLowerCase();
      requirement = undefined;
      visit(children, undefined);
    } else if (isScenario(block) && requirement) {
      const id = nameAfter(SCENARIO);
      const scenario = add(draft, {
        kind: "criterion",
        content: id || block.text,
        file,
        line,
        id,
        change: requirement.change,
      });
      draft.links.push({ from: scenario, to: requirement });
      visit(children, scenario);
    } else if (isRequirement(block) || isListedRemoval(block)) {
      const id = nameAfter(REQUIREMENT);
      requirement = add(draft, { kind: "requirement", content: id || block.text, file, line, id, change: change() });
      visit(children, requirement);
    } else {
      skip(scope, { ...block, children: [] }, "a heading between requirements");
      if (delta && (block.level ?? 0) <= 2) {
        draft.inferred.push(
          `The requirements under ${quote(block.text)} (line ${line}) were taken as ${delta}, like those above it.`,
        );
      }
      visit(children, holder);
    }
  }

  visit(blocks, undefined);
}
