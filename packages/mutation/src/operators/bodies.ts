import type { Language } from "../languages/language.js";
import { calleeOf, isLoneString, onlyLogs } from "../left-out.js";
import { field, is, parts, type Syntax } from "../syntax.js";
import { type Edit, quote } from "./edit.js";

const DISPLAY = /^(?:__repr__|inspect|GoString|__del__|__hash__|hashCode|GetHashCode|size_hint|finalize|main)$/;

/** Makes a function return before it does anything. */
export function bodyEdits(node: Syntax, language: Language, scope: { name: string; hasOthers: boolean }): Edit[] {
  const body = field(node, "body");
  if (body === undefined || node.children.some((child) => child.broken && child !== body)) return [];
  const statements = statementsOf(body, language).filter((each) => !isLoneString(each, language));
  if (statements.every((each) => onlyLogs(each, language) || /^(?:pass|\.\.\.)$/.test(each.text))) return [];

  const rank = DISPLAY.test(scope.name) ? "spare" : "telling";
  const only = statements.length === 1 ? statements[0]?.text.replace(/^return\b\s*|;$/g, "") : undefined;
  const values = language.returns(node);
  const value = values.find(
    (each) => each !== only && !(each === "" && /^(?:undefined|None|nil|null)$/.test(only ?? "")),
  );
  const common = { kind: "body", at: node, rank } as const;
  if (value !== undefined) {
    const edit = language.returning(body, language.typeless?.(value) ?? value);
    const shown = value === "" ? "" : value.includes("*new(") ? " zero values" : ` ${quote(value)}`;
    return [{ ...common, ...edit, change: `${quote(scope.name)} returns${shown} at once` }];
  }
  // Any test that calls the function kills this one, whatever it asserts. So it is only for want of any other.
  if (values.length > 0 || scope.hasOthers || language.failing === undefined) return [];
  return [{ ...common, ...language.failing(body), change: `${quote(scope.name)} fails at once` }];
}

function statementsOf(body: Syntax, language: Language): readonly Syntax[] {
  return is(body, language.blocks) ? parts(body).flatMap((each) => statementsOf(each, language)) : [body];
}

/** What to call a function. One without a name counts as a part of the function that it is in, if there is one. */
export function functionName(node: Syntax, language: Language, outer: string): string | undefined {
  let named = field(node, "name", "declarator");
  while (named?.type.endsWith("declarator") === true) named = field(named, "declarator") ?? parts(named)[0];
  if (named !== undefined) return named.text;
  const { parent } = node;
  const given = /^(?:value|right)$/.test(node.field ?? "")
    ? field(parent, "name", "key", "left", "property")
    : undefined;
  if (given !== undefined) return given.text;
  if (outer !== "") return undefined;
  const call = parent?.parent;
  return call !== undefined && is(call, language.calls) ? `${calleeOf(call)}(…)` : "(anonymous)";
}
