import { field } from "../syntax.js";
import { atTop, forceWith, type Language, pairs, valuesOf, words } from "./language.js";

/** Java. */
export const java: Language = {
  grammar: "java",
  endings: ["java"],
  typed: true,
  functions: words("method_declaration constructor_declaration compact_constructor_declaration"),
  blocks: words("block constructor_body switch_block_statement_group"),
  branches: words("if_statement ternary_expression"),
  loops: words("while_statement do_statement for_statement"),
  calls: words("method_invocation object_creation_expression"),
  assignments: words("assignment_expression update_expression"),
  declarations: words("variable_declarator"),
  binaries: words("binary_expression"),
  throws: words("throw_statement"),
  numbers: words("decimal_integer_literal hex_integer_literal decimal_floating_point_literal"),
  booleans: words("true false"),
  strings: words("string_literal"),
  leftOut: words("import_declaration annotation annotation_type_declaration assert_statement static_initializer"),
  opposites: pairs("floor/ceil anyMatch/allMatch startsWith/endsWith toUpperCase/toLowerCase"),
  leavesOut: (node) => node.type === "field_declaration" && node.text.includes("serialVersionUID"),
  binds: (node) => node.type === "instanceof_expression" && field(node, "name", "pattern") !== undefined,
  force: forceWith("true", "false"),
  drop: ({ text }) => `{ if (false) { ${text} } }`,
  returns: (fn) => {
    const type = field(fn, "type")?.text;
    if (type === undefined) return [];
    const values = valuesOf(type, [
      [/^void$/, ""],
      [/^(?:int|long|short|byte|float|double|char|Integer)$/, "0", "1"],
      [/^[bB]oolean$/, "false", "true"],
      [/^String$/, '"mutant"'],
      [/^Optional<.*>$/, "java.util.Optional.empty()"],
      [/^(?:List|Collection)<.*>$/, "new java.util.ArrayList<>()"],
    ]);
    return values ?? ["null"];
  },
  returning: (body, value) => atTop(body, `if (true) return ${value};`),
};
