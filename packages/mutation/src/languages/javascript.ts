import { field, type Syntax } from "../syntax.js";
import { atTop, forceWith, inPlaceOf, type Language, pairs, type Splice, valuesOf, words } from "./language.js";

/** JavaScript, with JSX. */
export const javascript: Language = {
  grammar: "javascript",
  endings: words("js mjs cjs jsx"),
  typed: false,
  // Almost any change to a condition undoes a narrowing. Other files still see this one's types.
  header: "// @ts-nocheck",
  functions: words(`function_declaration function_expression generator_function generator_function_declaration
    arrow_function method_definition`),
  blocks: words("program statement_block switch_case switch_default"),
  branches: words("if_statement ternary_expression"),
  loops: words("while_statement do_statement for_statement"),
  calls: words("call_expression new_expression"),
  assignments: words("assignment_expression augmented_assignment_expression update_expression"),
  declarations: words("variable_declarator"),
  binaries: words("binary_expression"),
  throws: words("throw_statement"),
  numbers: words("number"),
  booleans: words("true false"),
  strings: words("string template_string"),
  leftOut: words(`import_statement decorator type_annotation type_arguments type_parameters type_alias_declaration
    interface_declaration ambient_declaration literal_type template_literal_type function_signature
    abstract_method_signature method_signature`),
  opposites: pairs(
    "min/max floor/ceil some/every startsWith/endsWith toUpperCase/toLowerCase trimStart/trimEnd padStart/padEnd",
  ),
  refinements: words("trim filter slice sort toSorted reverse toReversed replace replaceAll"),
  leavesOut: (node) =>
    node.field === "source" ||
    (node.type === "jsx_attribute" && /^(?:class|className|style|key|data-testid)=/.test(node.text)) ||
    (node.type === "if_statement" && ENTRY_OR_TEST.test(field(node, "condition")?.text ?? "")),
  force: forceWith("!0", "!1"),
  drop: (statement) => (statement.type === "expression_statement" ? "{}" : undefined),
  returns,
  typeless: (value) => value || "undefined",
  returning,
};

/** TypeScript. */
export const typescript: Language = {
  ...javascript,
  grammar: "typescript",
  endings: words("ts mts cts"),
  typeless: (value) => `${value || "undefined"} as never`,
};

/** TypeScript with JSX. */
export const tsx: Language = { ...typescript, grammar: "tsx", endings: ["tsx"] };

const ENTRY_OR_TEST =
  /import\.meta\.(?:vitest|main|hot)|require\.main\b|import\.meta\.url.*argv|argv.*import\.meta\.url/;

function returns(fn: Syntax): readonly string[] {
  if (field(fn, "name")?.text === "constructor") return [];
  const declared = field(fn, "return_type")?.text.replace(/^:\s*/, "") ?? "";
  const isAsync = fn.children[0]?.type === "async" || fn.children[1]?.type === "async";
  const type = isAsync ? declared.replace(/^Promise<(.*)>$/s, "$1") : declared;
  const values = valuesOf(type, [
    [/^number$/, "0", "1"],
    [/^string$/, '"mutant"'],
    [/^boolean$|^\w+ is /, "false", "true"],
    [/^(?:readonly )?[\w.]+\[\]$/, "[]"],
  ]);
  return values ?? [""];
}

function returning(body: Syntax, value: string): Splice {
  if (body.type === "statement_block") return atTop(body, `if (!0) return ${value};`);
  return inPlaceOf(body, `!0 ? ${value} : (${body.text})`);
}
