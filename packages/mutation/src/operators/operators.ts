import type { Language } from "../languages/language.js";
import { above, bare, bracketed, field, holds, is, parts, type Syntax } from "../syntax.js";
import { connective, isCondition } from "./conditions.js";
import { isTuning } from "./constants.js";
import { becomes, type Edit, type Operator, quote, replacing } from "./edit.js";

const table = (pairs: string): ReadonlyMap<string, string> =>
  new Map(pairs.split(", ").map((pair) => pair.split(" → ") as [string, string]));

const OPPOSITE = table(
  "== → !=, != → ==, === → !==, !== → ===, < → >=, <= → >, > → <=, >= → <, is → is not, is not → is, not in → in",
);
const BOUNDARY = table("< → <=, <= → <, > → >=, >= → >");
const ARITHMETIC = table("+ → -, - → +, * → /, / → *, // → *, % → /, += → -=, -= → +=, *= → /=, /= → *=");
const BITWISE = table("& → |, | → &, >> → <<, |= → &=");

/** Puts another operator in an operator's place, or a function's opposite in a function's. */
export const operatorEdits: Operator = (node, language) => {
  const { parent } = node;
  if (parent === undefined || parent.broken) return [];
  const edit = (whole: Syntax, replacement: string | undefined, rank: Edit["rank"]): Edit[] =>
    replacement === undefined
      ? []
      : [{ kind: "operator", rank, change: becomes(whole, node, replacement), ...replacing(node, replacement) }];

  if (node.named) {
    const call = node.children.length === 0 ? callNamedBy(node, language) : undefined;
    if (call === undefined) return [];
    return [...edit(call, opposite(node.text, language), "fair"), ...withoutRefinement(call, node, language)];
  }
  // Where a whole condition is made false and true, to turn it round would show nothing more.
  const forced = (): boolean =>
    isCondition(parent, language) || connective(bracketed(parent).parent, language) !== undefined;
  if (/^(?:!|not)$/.test(node.type) && /^(?:unary|not_operator|prefix_unary)/.test(parent.type))
    return forced() || parent.text.startsWith("!!") ? [] : edit(parent, node.type === "!" ? "!!" : "not not", "fair");

  const [left, right, third] = parts(parent);
  if (!is(parent, [...language.binaries, ...language.assignments])) return [];
  if (left === undefined || right === undefined || third !== undefined) return [];
  const operator = node.text;
  if (OPPOSITE.has(operator))
    return [
      ...(forced() ? [] : edit(parent, OPPOSITE.get(operator), "telling")),
      ...(hasBoundary(parent, language) ? edit(parent, BOUNDARY.get(operator), "doubtful") : []),
    ];
  if (!isArithmetic(parent, operator, language) || movesLoop(parent, language)) return [];
  const rank = isTuning(parent) ? "doubtful" : "telling";
  return [
    ...edit(parent, ARITHMETIC.get(operator), rank),
    ...(language.typed ? edit(parent, BITWISE.get(operator), "doubtful") : []),
  ];
};

function callNamedBy(name: Syntax, language: Language): Syntax | undefined {
  if (name.field === undefined || /^(?:object|receiver|operand|value|expression|path|scope)$/.test(name.field))
    return undefined;
  const callee = name.parent?.field === "function" ? name.parent : name;
  return is(callee.parent, language.calls) ? callee.parent : undefined;
}

function withoutRefinement(call: Syntax, method: Syntax, language: Language): Edit[] {
  const receiver = field(method.parent, "object", "receiver");
  // With no arguments, `slice` only copies.
  if (receiver === undefined || language.refinements?.includes(method.text) !== true || call.text.endsWith(".slice()"))
    return [];
  const change = `${quote(call.text.slice(receiver.end - call.start))} is dropped`;
  return [{ kind: "statement", rank: "fair", change, ...replacing(call, receiver.text), at: method }];
}

function opposite(name: string, language: Language): string | undefined {
  const pair = language.opposites.find((each) => each.includes(name));
  return pair?.find((each) => each !== name);
}

/** Whether it can matter which way a comparison goes when its sides are equal. In a clamp, a minimum or a maximum it cannot. */
function hasBoundary(comparison: Syntax, language: Language): boolean {
  const sides = parts(comparison).map((side) => bare(side).text);
  // A length, or an unsigned number, is never below zero. Compilers warn of a comparison that says so.
  if (sides.includes("0") && (language.unsigned === true || /len|size|count/i.test(comparison.text))) return false;
  const owner = isCondition(comparison, language) ? bracketed(comparison).parent : undefined;
  return !parts(owner).some((branch) => {
    const value = branch.text
      .replace(/^(?:else\b)?[\s{:]*(?:return\b)?\s*/, "")
      .slice(0, 200)
      .replace(/[\s;}]*$/, "");
    return value.split(/\s*=\s*/).every((term) => sides.includes(term.replace(/^-/, "")));
  });
}

const NUMBER_TYPE = "(?:u?int\\d*|long|float\\d*|double|decimal|[iuf](?:\\d+|size))";
const NUMERIC = /^(?:-|\*|\/|%)$/;

function isArithmetic(node: Syntax, operator: string, language: Language): boolean {
  const sides = parts(node).map(bare);
  const isText = (side: Syntax): boolean =>
    is(side, language.strings) ||
    /^(?:list|array|tuple|char)/.test(side.type) ||
    (is(side, language.binaries) && parts(side).map(bare).some(isText));
  if (sides.some(isText) && operator !== "|") return false;
  const last = sides[1]?.text ?? "";
  if (/^0(?:\.0*)?$/.test(last) || (/^1(?:\.0*)?$/.test(last) && /^[*/]/.test(operator))) return false;
  if (!language.typed || !operator.startsWith("+")) return true;
  // Strings are added too, and cannot be subtracted.
  if (sides.some((side) => is(side, language.numbers) || NUMERIC.test(field(side, "operator")?.text ?? "")))
    return true;
  const scope = above(node, (each) => is(each, language.functions))?.text;
  if (scope === undefined) return false;
  const isNumber = ({ text }: Syntax): boolean =>
    /^\w+$/.test(text) && new RegExp(`\\b(?:${NUMBER_TYPE} ${text}|${text}:? ${NUMBER_TYPE})\\b`).test(scope);
  return (
    !/str(?:ing)?\b|"/i.test(scope) ||
    sides.every((side) => isNumber(side) || (side.field === "left" && operator === "+="))
  );
}

/** Whether a node is, or is in, an assignment to something that the loop around it tests. Without it, the loop may never end. */
export function movesLoop(node: Syntax, language: Language): boolean {
  const assignment = is(node, language.assignments) ? node : node.parent;
  if (assignment === undefined || !is(assignment, language.assignments)) return false;
  const target = parts(assignment)[0]?.text;
  const tests = (loop: Syntax): boolean => {
    const condition = field(loop, "condition") ?? parts(loop).find((part) => part.field !== "body");
    return condition !== undefined && holds(condition, (each) => each.text === target);
  };
  return (
    above(assignment, (each) => (is(each, language.loops) || each.type === "for_statement") && tests(each)) !==
    undefined
  );
}
