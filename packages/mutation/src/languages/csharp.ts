import { field, holds, type Syntax } from "../syntax.js";
import { atTop, forceWith, inPlaceOf, type Language, pairs, valuesOf, words } from "./language.js";

/** C#. */
export const csharp: Language = {
  grammar: "c-sharp",
  endings: ["cs"],
  typed: true,
  header: "#pragma warning disable",
  functions: words("method_declaration constructor_declaration local_function_statement operator_declaration"),
  blocks: words("block switch_section"),
  branches: words("if_statement conditional_expression"),
  loops: words("while_statement do_statement for_statement"),
  calls: words("invocation_expression object_creation_expression"),
  assignments: words("assignment_expression postfix_unary_expression"),
  declarations: words("variable_declarator parameter"),
  binaries: words("binary_expression"),
  throws: words("throw_statement throw_expression"),
  numbers: words("integer_literal real_literal"),
  booleans: words("boolean_literal"),
  strings: words("string_literal verbatim_string_literal interpolated_string_expression"),
  leftOut: words("using_directive attribute_list global_attribute preproc_pragma preproc_region"),
  opposites: pairs("Min/Max Floor/Ceiling StartsWith/EndsWith ToUpper/ToLower TrimStart/TrimEnd First/Last"),
  leavesOut: (node) => node.field === "condition" && node.parent?.type.startsWith("preproc") === true,
  binds: (node) => /^(?:declaration_(?:pattern|expression)|recursive_pattern|var_pattern)$/.test(node.type),
  force: forceWith("true", "false"),
  drop: ({ text }) => (/\bout\s/.test(text) ? undefined : `{ if (false) { ${text} } }`),
  returns,
  returning: (body, value) => {
    if (body.type === "block") return atTop(body, `if (true) return ${value};`);
    return inPlaceOf(body, value === "" ? '=> _ = ""' : `=> ${value}`);
  },
};

function returns(fn: Syntax): readonly string[] {
  const declared = field(fn, "returns", "type")?.text;
  if (declared === undefined || declared.startsWith("ref ") || /\bout\s/.test(field(fn, "parameters")?.text ?? ""))
    return [];
  if (holds(fn, ({ type }) => type === "yield_statement")) return [];
  const isAsync = fn.children.some(({ text }) => text === "async");
  const type = isAsync ? (/<(.*)>$/s.exec(declared)?.[1] ?? "void") : declared;
  const values = valuesOf(type, [
    [/^void$/, ""],
    [/^(?:u?int|u?long|u?short|s?byte|float|double|decimal)$/, "0", "1"],
    [/^bool$/, "false", "true"],
    [/^string\??$/, '"mutant"'],
    [/^Task$/, "Task.CompletedTask"],
  ]);
  return values ?? ["default"];
}
