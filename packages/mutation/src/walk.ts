import type { Language } from "./languages/language.js";
import { isLeftOut } from "./left-out.js";
import type { Mutant, Source } from "./mutant.js";
import { bodyEdits, functionName } from "./operators/bodies.js";
import { conditionEdits } from "./operators/conditions.js";
import { constantEdits } from "./operators/constants.js";
import type { Edit, Operator } from "./operators/edit.js";
import { operatorEdits } from "./operators/operators.js";
import { returnEdits, statementEdits } from "./operators/statements.js";
import { stringEdits } from "./operators/strings.js";
import { is, type Syntax } from "./syntax.js";

const OPERATORS: readonly Operator[] = [
  conditionEdits,
  operatorEdits,
  constantEdits,
  stringEdits,
  statementEdits,
  returnEdits,
];

/** What can be trusted among the pieces of something that did not parse. */
const WHOLE = /(?:statement|declaration|definition|item|method|class)$/;

/** A function that is being walked. */
interface Scope {
  readonly name: string;
  /** Its first changed line that has code which could matter. */
  changed?: number;
}

/** Every mutant of a file's changed lines, in the order of the text. */
export function walk(root: Syntax, source: Source, language: Language): Mutant[] {
  const mutants: Mutant[] = [];
  const spares: Mutant[] = [];
  const add = ({ at: _at, rank, ...edit }: Edit, line: number, within: string): void => {
    const mutant = { file: source.file, line, within, header: language.header, ...edit };
    if (rank === "spare") spares.push({ ...mutant, rank: "doubtful" });
    else mutants.push({ ...mutant, rank });
  };

  const visit = (node: Syntax, outer: Scope): void => {
    const changed = firstChanged(source, node);
    if (changed === undefined || isLeftOut(node, language)) return;
    const name = is(node, language.functions) ? functionName(node, language, outer.name) : undefined;
    const scope: Scope = name === undefined ? outer : { name };
    if (node.children.length === 0 && /\w/.test(node.text)) scope.changed ??= changed;

    const before = mutants.length;
    for (const edit of node.broken ? [] : OPERATORS.flatMap((operator) => operator(node, language))) {
      const line = firstChanged(source, edit.at);
      if (line !== undefined) add(edit, line, scope.name);
    }
    for (const child of node.children) if (node.type !== "ERROR" || WHOLE.test(child.type)) visit(child, scope);
    if (name === undefined || scope.changed === undefined) return;
    for (const edit of bodyEdits(node, language, { name, hasOthers: mutants.length > before }))
      add(edit, scope.changed, name);
  };

  visit(root, { name: "" });
  return (mutants.length > 0 ? mutants : spares).sort((a, b) => a.start - b.start);
}

/** The first of these lines that the change touched. */
export function firstChanged({ lines }: Source, { line, lastLine }: Edit["at"]): number | undefined {
  let found: number | undefined;
  for (const [first, last] of lines)
    if (first <= lastLine && last >= line) found = Math.min(found ?? Infinity, Math.max(first, line));
  return found;
}
