import type { Language } from "../languages/language.js";
import { bare, bracketed, field, holds, is, parts, type Syntax } from "../syntax.js";
import { type Edit, type Operator, quote, replacing } from "./edit.js";

/** Makes a condition always false or always true, and takes one side from an `and` or an `or`. */
export const conditionEdits: Operator = (node, language) => {
  if (!node.named || node !== bare(node)) return [];
  return [...(isCondition(node, language) ? forced(node, language) : []), ...oneSided(node, language)];
};

/** Whether an expression decides a branch or a loop. */
export function isCondition(node: Syntax, language: Language): boolean {
  const whole = bracketed(node);
  const { parent } = whole;
  if (is(parent, [...language.branches, ...language.loops]) && whole.field === "condition") return true;
  return language.isCondition?.(whole) === true;
}

/** Which of `and` and `or` an expression is. */
export function connective(node: Syntax | undefined, language: Language): "and" | "or" | undefined {
  const operator = is(node, language.binaries) ? field(node, "operator")?.text : undefined;
  if (operator === "&&" || operator === "and") return "and";
  return operator === "||" || operator === "or" || (operator === "??" && !language.typed) ? "or" : undefined;
}

function forced(node: Syntax, language: Language): Edit[] {
  if (/^(?:true|false|\d+)$/i.test(node.text) || holds(node, (each) => language.binds?.(each) === true)) return [];
  const owner = bracketed(node).parent;
  const skipping = !/^(?:unless|until)/.test(owner?.type ?? "");
  // A loop that never ends costs the time of several runs.
  const values = is(owner, language.loops) ? [!skipping] : [!skipping, skipping];
  const rank = (value: boolean): Edit["rank"] => {
    // Go passes errors on by hand, and many of them cannot be brought about.
    if (node.text === "err != nil" && !value) return "spare";
    if (owner !== undefined && mayChangeNothing(node, owner, value)) return "spare";
    return value === skipping ? "fair" : "telling";
  };
  return values.map((value) => ({
    kind: "condition",
    rank: rank(value),
    change: `${quote(node.text)} is always ${value}`,
    ...replacing(node, language.force(node.text, value)),
  }));
}

const EMPTY =
  /(?:length|size|len(?:\(.*\))?|count)(?:\(\))? *(?:===?|<=) *0$|^!.*\.(?:length|size)$|^[^!]*\.(?:is_?)?empty(?:\(\)|\?)$/i;
const NOT_EMPTY = /(?:length|size|len(?:\(.*\))?|count)(?:\(\))? *(?:!==?|>) *0$|^!.*\.(?:is_?)?empty(?:\(\)|\?)$/i;

const FEATURE_TEST =
  /^!?(?:[A-Z][\w:]*\.respond_to\?|defined\?|(?:function|class)_exists\(|typeof (?:[A-Z]|window|process))/;

/** A short cut for an empty or a cached value, or a test of what the runtime has. The other way often gives the same. */
function mayChangeNothing(condition: Syntax, owner: Syntax, value: boolean): boolean {
  if (/cache|memo|capacity/i.test(condition.text) || FEATURE_TEST.test(condition.text)) return true;
  if (value && /!==? *(?:""|'')$/.test(condition.text)) return true;
  if (/\b(?:throw|raise|Err|errors|Errorf)\b/.test(field(owner, "consequence", "body")?.text ?? "")) return false;
  return (value ? NOT_EMPTY : EMPTY).test(condition.text.slice(-200));
}

function oneSided(node: Syntax, language: Language): Edit[] {
  const kind = connective(node, language);
  const [left, right] = parts(node);
  if (kind === undefined || left === undefined || right === undefined) return [];
  if (holds(node, (each) => language.binds?.(each) === true)) return [];
  const isDefault = !language.typed && kind === "or" && !isTested(node, language);
  const sides = isDefault ? [right] : [left, right].filter((side) => connective(side, language) !== kind);
  return sides.map((side) => {
    const other = side === left ? right : left;
    // A typed language wants every variable still used.
    const edit = language.typed
      ? replacing(side, `(${language.force(side.text, kind === "and")})`)
      : { ...replacing(node, `(${other.text})`), at: side };
    const guards =
      side === left && other.text.includes(/\w+/.exec(side.text)?.[0] ?? side.text) && NULL_CHECK.test(side.text);
    const seldomMatters =
      guards || (isDefault && /^(?:\[\]|\{\}|""|''|0|false|null|undefined|None|nil)$/i.test(side.text));
    const change = isDefault
      ? `${quote(node.text, side.start - node.start)} loses its default`
      : `${quote(side.text)} is dropped from ${quote(node.text, side.start - node.start)}`;
    return { kind: "condition", rank: seldomMatters ? "spare" : "fair", change, ...edit };
  });
}

const NULL_CHECK = /^!?[\w.$]+$|\b(?:null|undefined|None|nil|NULL|nullptr|typeof)\b/;

/** Whether only the truth of an expression is used, or it is made of comparisons. */
function isTested(node: Syntax, language: Language): boolean {
  const { parent } = bracketed(node);
  if (isCondition(node, language) || parts(node).some((side) => /^(?:!|not )|[=!]=| [<>]=? /.test(side.text)))
    return true;
  return parent !== undefined && connective(parent, language) !== undefined && isTested(parent, language);
}
