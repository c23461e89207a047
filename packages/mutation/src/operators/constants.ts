import type { Language } from "../languages/language.js";
import { calleeOf, nameGivenTo } from "../left-out.js";
import { above, field, is, type Syntax } from "../syntax.js";
import { becomes, type Edit, type Operator, replacing } from "./edit.js";

/** Turns a boolean round, and moves a number by one. */
export const constantEdits: Operator = (node, language) => {
  const edit = (part: Syntax, replacement: string, rank: Edit["rank"]): Edit[] => [
    { kind: "constant", rank, change: becomes(settingOf(part), part, replacement), ...replacing(part, replacement) },
  ];
  const isNumber = is(node, language.numbers);
  if (!(isNumber || is(node, language.booleans)) || isLabel(node) || node.parent?.type === "token_tree") return [];
  if (!isNumber) {
    if (above(node, (each) => each.field === "condition")?.text.replace(/[()]/g, "") === node.text) return [];
    if (node.field === "condition") return [];
    const isOption = /argument|pair/.test(node.parent?.type ?? "");
    return edit(node, TURNED[node.text] ?? "false", isOption ? "doubtful" : "fair");
  }
  const signed =
    /^unary|^prefix_unary/.test(node.parent?.type ?? "") && node.parent?.text.startsWith("-") === true
      ? node.parent
      : node;
  // As an order or as "not found", -2 is as good as -1, and 2 as good as 1.
  if (signed.text === "-1") return edit(signed, "1", rankOf(signed, language));
  const scope = above(node, (each) => is(each, language.functions));
  if (node.text === "1" && /(?:return|[?:]) -1\b/.test(scope?.text ?? "") && !is(node.parent, language.binaries))
    return [];
  const moved = moveByOne(node.text);
  return moved === undefined ? [] : edit(node, moved, rankOf(signed, language));
};

const TURNED: Readonly<Record<string, string>> = {
  true: "false",
  false: "true",
  True: "False",
  False: "True",
  FALSE: "TRUE",
};

function moveByOne(literal: string): string | undefined {
  const [, digits, rest] = /^(0|[1-9][\d_]*)((?:\.\d*)?(?:[a-df-z_][a-z\d]*|f\d*)?)$/i.exec(literal) ?? [];
  if (digits === undefined || (digits === "0" && /^[xob_]/i.test(rest ?? ""))) {
    const [, front, last] = /^(0x[\da-f_]*)([\da-f])$/i.exec(literal) ?? [];
    return last === undefined ? undefined : `${front}${(Number.parseInt(last, 16) ^ 1).toString(16)}`;
  }
  const value = BigInt(digits.replaceAll("_", ""));
  // One more than 127, 255 or 65535 may not fit its type.
  const isTop = value >= 127n && (value & (value + 1n)) === 0n;
  return `${isTop ? value - 1n : value + 1n}${rest}`;
}

function rankOf(node: Syntax, language: Language): Edit["rank"] {
  const operator = is(node.parent, language.binaries) ? field(node.parent, "operator", "operators")?.text : undefined;
  const call = above(node, (each) => each.field === "arguments")?.parent;
  const isSetting =
    call !== undefined &&
    /(?:parse\w*|Parse\w*|Format\w*|stringify|dumps|[sS]plitN?|splitn|Builder|Buffer|List|Map|Set|Timeout|Interval)$/.test(
      calleeOf(call),
    );
  // In a comparison, the mutant that moves the boundary says the same.
  if (/^[<>]=?$/.test(operator ?? "") || isSetting) return "spare";
  return isTuning(node) ? "doubtful" : "fair";
}

/** Whether a value is named as a size, a limit or a time, which tests rightly leave open. */
export const isTuning = (node: Syntax): boolean =>
  /time_?out|delay|interval|ttl|capacity|buf|cache|chunk|batch|size|max|limit|retr|hash|seed|version|_ms$/i.test(
    nameGivenTo(node),
  );

/** Whether a literal is a key, a label, a size or an enumerator: a name, more than a value. Compilers want those distinct. */
export function isLabel(node: Syntax): boolean {
  const whole = node.parent?.type === "literal_element" ? node.parent : node;
  if (/^(?:key|field|length|size|name)$/.test(whole.field ?? "")) return true;
  return (
    /^enum(?:erator|_assignment|_variant|_member_declaration)$|^array_rank/.test(node.parent?.type ?? "") ||
    (!/^["'`]/.test(node.text) && isCase(node))
  );
}

function isCase(node: Syntax): boolean {
  const parent = node.parent?.type === "expression_list" ? node.parent.parent : node.parent;
  return /^(?:switch_label|case_statement|expression_case)$|^(?:match|or|range|constant)_pattern$/.test(
    parent?.type ?? "",
  );
}

/** The expression that shows where a literal stands: its parent, if that is short. */
export function settingOf(node: Syntax): Syntax {
  for (let each = node.parent; each !== undefined; each = each.parent) {
    if (each.text.length > 60 || each.line !== each.lastLine || /block|body|program|module|source_file/.test(each.type))
      break;
    if (
      /argument(?:s|_list)?$|token_tree|^attribute$|expression_list|parenthesized|unary|literal_element/.test(
        each.type,
      ) &&
      each.type !== "keyword_argument"
    )
      continue;
    return each;
  }
  return node;
}
