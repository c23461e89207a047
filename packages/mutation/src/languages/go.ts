import { field, parts, type Syntax } from "../syntax.js";
import { atTop, forceWith, type Language, pairs, valuesOf, words } from "./language.js";

/** Go. */
export const go: Language = {
  grammar: "go",
  endings: ["go"],
  typed: true,
  functions: words("function_declaration method_declaration func_literal"),
  blocks: words("block statement_list"),
  branches: words("if_statement"),
  loops: words("for_clause"),
  calls: words("call_expression"),
  assignments: words("assignment_statement inc_statement dec_statement"),
  declarations: [],
  binaries: words("binary_expression"),
  throws: [],
  numbers: words("int_literal float_literal"),
  booleans: words("true false"),
  strings: words("interpreted_string_literal raw_string_literal"),
  leftOut: words("import_declaration type_declaration array_type"),
  opposites: pairs("Floor/Ceil HasPrefix/HasSuffix TrimPrefix/TrimSuffix TrimLeft/TrimRight ToUpper/ToLower"),
  leavesOut: (node) => (node.type === "const_spec" && /\biota\b/.test(node.text)) || isBesideError(node),
  isCondition: (node) => {
    const owner = node.parent?.parent;
    return (
      owner?.type === "expression_case" && node.parent?.field === "value" && field(owner.parent, "value") === undefined
    );
  },
  force: forceWith("true", "false"),
  drop: (statement) => `if false { ${statement.text} }`,
  returns,
  returning: (body, value) => atTop(body, `if true { return ${value} };`),
};

function returns(fn: Syntax): readonly string[] {
  const result = field(fn, "result");
  if (result === undefined) return [""];
  const types =
    result.type === "parameter_list"
      ? parts(result).flatMap((each) =>
          Array.from({ length: Math.max(1, parts(each).length - 1) }, () => field(each, "type")),
        )
      : [result];
  const values = types.map((type) => {
    const known = valuesOf(type?.text ?? "", [
      [/^(?:u?int\d*|float\d+|byte|rune)$/, "0", "1"],
      [/^string$/, '"mutant"'],
      [/^bool$/, "false", "true"],
      [/^(?:error|any)$|^(?:\*|\[\]|map\[|func\b|chan\b|interface\b)/, "nil"],
    ]);
    return known ?? [`*new(${type?.text})`];
  });
  return [values.map((each) => each[0]).join(", "), values.map((each) => each.at(-1)).join(", ")];
}

/** A value that is returned with an error, which callers are not meant to read. */
function isBesideError(node: Syntax): boolean {
  const last = node.parent?.parent?.type === "return_statement" ? parts(node.parent).at(-1) : undefined;
  return last !== undefined && last !== node && /^(?:err$|fmt\.Errorf\(|errors\.|&?[\w.]*Err|false$)/.test(last.text);
}
