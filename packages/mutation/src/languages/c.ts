import { field, type Syntax } from "../syntax.js";
import { forceWith, inPlaceOf, type Language, pairs, valuesOf, words } from "./language.js";

/** A header, which may be C or C++, so its mutants are both. The grammar of C++ reads C as well. */
export const cHeader: Language = {
  grammar: "cpp",
  endings: ["h"],
  typed: true,
  unsigned: true,
  functions: words("function_definition"),
  blocks: words("compound_statement case_statement"),
  branches: words("if_statement conditional_expression"),
  loops: words("while_statement do_statement for_statement"),
  calls: words("call_expression"),
  assignments: words("assignment_expression update_expression"),
  declarations: words("declaration"),
  binaries: words("binary_expression"),
  throws: words("throw_statement"),
  numbers: words("number_literal"),
  booleans: words("true false"),
  strings: words("string_literal"),
  leftOut:
    words(`preproc_include preproc_def preproc_function_def preproc_call attribute_specifier attribute_declaration
    static_assert_declaration template_argument_list template_parameter_list type_definition alias_declaration
    bitfield_clause array_declarator sizeof_expression noexcept requires_clause gnu_asm_expression`),
  opposites: pairs("floor/ceil toupper/tolower any_of/all_of"),
  leavesOut: ({ field: role, parent }) =>
    (role === "condition" && parent?.type.startsWith("preproc") === true) ||
    (role === "value" && parent?.type === "linkage_specification"),
  binds: ({ type }) => type === "declaration" || type === "init_statement",
  force: forceWith("1", "0"),
  drop: ({ type, text }) => (type === "expression_statement" ? `{ if (0) { ${text} } }` : undefined),
  returns: (fn) => plainValues(fn) ?? [],
  // The old body stays a block of its own, as old C has no declaration after a statement.
  returning: (body, value) => inPlaceOf(body, `{ if (1) { return ${value}; } ${body.text} }`),
  tripwire: (text) => `${text}\n\n#error\n`,
};

/** C. */
export const c: Language = {
  ...cHeader,
  endings: ["c"],
  returns: (fn) => plainValues(fn) ?? [`(${field(fn, "type")?.text}){0}`],
};

/** C++. */
export const cpp: Language = {
  ...cHeader,
  endings: words("cc cpp cxx hh hpp hxx"),
  returns: (fn) =>
    plainValues(fn) ??
    valuesOf(field(fn, "type")?.text ?? "", [
      [/^(?:std::)?string(?:_view)?$/, '"mutant"'],
      [/^std::(?:vector|optional|(?:unordered_)?(?:map|set)|(?:unique|shared)_ptr)</, "{}"],
    ]) ??
    [],
};

function plainValues(fn: Syntax): readonly string[] | undefined {
  const declarator = field(fn, "declarator");
  const type = field(fn, "type");
  if (type === undefined || field(fn, "body")?.type !== "compound_statement") return [];
  if (declarator?.type === "pointer_declarator") return ["0"];
  if (declarator?.type !== "function_declarator" || /noreturn/i.test(fn.text.slice(0, declarator.start - fn.start)))
    return [];
  return valuesOf(type.text, [
    [/^void$/, ""],
    [/^bool$/, "0", "1"],
    [/^(?:std::)?(?:unsigned|signed|int|long|short|char|float|double|s?size_t|u?int\d+_t)\b/, "0", "1"],
  ]);
}
