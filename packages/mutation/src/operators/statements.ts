import type { Language } from "../languages/language.js";
import { calleeOf, isCheck } from "../left-out.js";
import { above, field, holds, is, parts, type Syntax } from "../syntax.js";
import { type Operator, quote, replacing } from "./edit.js";
import { movesLoop } from "./operators.js";

const CLEAN_UP =
  /(?:^|[._])(?:free|close|dispose|destroy|release|flush|unref|drop|cancel|stop|clear(?:Timeout|Interval)|shrink_to_fit|freeze)$/i;
const NEVER_DROPPED =
  /^(?:super|this|super\(\)\.__init__|panic|todo|TODO|unimplemented|unreachable|raise|exit|abort|private|public|protected)$|(?:^|[._])(?:r?(?:un)?lock|done|wait|exit)$/i;

/** Drops a call whose result is not used, or an assignment. */
export const statementEdits: Operator = (node, language) => {
  if (!is(node.parent, [...language.blocks, ...language.branches, "else_clause"]) || node.field === "condition")
    return [];
  if (node.field === "initializer" || /conditional|ternary/.test(node.parent?.type ?? "")) return [];
  const action = actionOf(node, language);
  if (action === undefined) return [];
  const callee = is(action, language.calls) ? calleeOf(action) : undefined;
  if (callee === undefined ? isNeeded(action, language) : isCheck(action) || NEVER_DROPPED.test(callee)) return [];
  const replacement = language.drop(node);
  if (replacement === undefined) return [];
  const seldomMatters =
    CLEAN_UP.test(callee ?? "") || /cache|memo|\.name$/i.test(callee ?? parts(action)[0]?.text ?? "");
  return [
    {
      kind: "statement",
      rank: seldomMatters ? "spare" : "telling",
      change: `${quote(node.text.replace(/;$/, ""))} is dropped`,
      ...replacing(node, replacement),
      at: { line: node.line, lastLine: node.line },
    },
  ];
};

function actionOf(node: Syntax, language: Language): Syntax | undefined {
  if (is(node, [...language.calls, ...language.assignments])) return node;
  const [inner] = parts(node);
  const wraps = is(node, ["expression_statement", "await_expression", "await", "try_expression"]);
  return wraps && inner !== undefined ? actionOf(inner, language) : undefined;
}

/** Whether, without an assignment, a loop would not end or a variable would have no value: then any test that gets there fails. */
function isNeeded(assignment: Syntax, language: Language): boolean {
  const target = parts(assignment)[0];
  if (target === undefined || target.text === "_" || movesLoop(assignment, language)) return true;
  if (!assignment.children.some(({ type }) => type === "=")) return false;
  const scope = above(assignment, (each) => is(each, language.functions));
  if (scope === undefined || /^(?:module\.)?exports\b|\.prototype\b/.test(target.text)) return true;
  if (language.typed && scope.type.includes("constructor")) return true;
  if (language.declarations === undefined)
    return (
      !/[.[@]|->/.test(target.text) && !holds(scope, (each) => each.end <= target.start && each.text === target.text)
    );
  const declarations = language.declarations;
  const declaresOnly = (each: Syntax): boolean =>
    is(each, declarations) &&
    field(each, "value") === undefined &&
    !each.text.includes("=") &&
    holds(each, ({ text }) => text === target.text);
  return holds(scope, declaresOnly);
}

/** Takes the value from a `return` in a branch, a `case` or a `catch`. A function's last is left to its body's mutant. */
export const returnEdits: Operator = (node, language) => {
  const [value] = node.type === "return_statement" && !language.typed ? parts(node) : [];
  const fn = value && above(node, (each) => is(each, language.functions));
  if (value === undefined || fn === undefined || node.parent?.parent === fn) return [];
  if (value.children.length === 0 ? value.type !== "identifier" : is(value, language.strings)) return [];
  const [other] = language.returns(fn);
  if (other === undefined || other === value.text) return [];
  const change = `${quote(node.text.replace(/;$/, ""))} returns ${other === "" ? "nothing" : quote(other)}`;
  return [
    {
      kind: "statement",
      rank: "fair",
      change,
      ...replacing(value, language.typeless?.(other) ?? other),
      at: { line: node.line, lastLine: node.line },
    },
  ];
};
