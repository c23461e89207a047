import { withHeader } from "../mutant.js";
import { field, holds } from "../syntax.js";
import { atTop, forceWith, type Language, pairs, valuesOf, words } from "./language.js";

/** PHP. */
export const php: Language = {
  grammar: "php",
  endings: ["php"],
  typed: false,
  functions: words("function_definition method_declaration"),
  blocks: words("program compound_statement colon_block case_statement default_statement"),
  branches: words("if_statement else_if_clause conditional_expression"),
  loops: words("while_statement do_statement for_statement"),
  calls: words(`function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression
    object_creation_expression`),
  assignments: words("assignment_expression augmented_assignment_expression update_expression"),
  binaries: words("binary_expression"),
  throws: words("throw_expression"),
  numbers: words("integer float"),
  booleans: words("boolean"),
  strings: words("string encapsed_string"),
  leftOut: words(`namespace_use_declaration attribute_list declare_statement require_expression require_once_expression
    include_expression include_once_expression`),
  opposites: pairs("min/max floor/ceil str_starts_with/str_ends_with strtoupper/strtolower ltrim/rtrim"),
  force: forceWith("true", "false"),
  drop: ({ type }) => (type === "expression_statement" ? "{}" : undefined),
  returns: (fn) => {
    if (holds(fn, ({ type }) => type === "yield_expression")) return [""];
    const values = valuesOf(field(fn, "return_type")?.text ?? "void", [
      [/^void$/, ""],
      [/^\?|\bnull\b|^mixed$/, "null"],
      [/^(?:int|float)$/, "0", "1"],
      [/^string$/, '"mutant"'],
      [/^bool$/, "false", "true"],
      [/^(?:array|iterable)$/, "[]"],
    ]);
    return values ?? [];
  },
  returning: (body, value) => atTop(body, `if (true) return ${value};`),
  failing: (body) => atTop(body, "if (true) throw new \\Error();"),
  // After `?>` anything is text.
  tripwire: (text) => withHeader(text, "<?php )( ?>"),
};
