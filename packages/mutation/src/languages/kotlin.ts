import { field, is, parts, type Syntax } from "../syntax.js";
import { atTop, forceWith, inPlaceOf, type Language, type Splice, valuesOf, words } from "./language.js";

const FIELDS: Readonly<Record<string, string>> = { function_body: "body", value_arguments: "arguments" };

/** Kotlin. */
export const kotlin: Language = {
  grammar: "kotlin",
  endings: ["kt"],
  typed: true,
  relabel: ({ type, text }) => ({
    ...(Object.hasOwn(FIELDS, type) && { field: FIELDS[type] }),
    ...(type === "identifier" && (text === "true" || text === "false") && { type: "boolean" }),
  }),
  functions: words("function_declaration"),
  blocks: words("function_body block"),
  branches: words("if_expression"),
  loops: words("while_statement do_while_statement"),
  calls: words("call_expression"),
  assignments: words("assignment"),
  declarations: words("property_declaration"),
  binaries: words("binary_expression"),
  throws: words("throw_expression"),
  numbers: words("number_literal float_literal"),
  booleans: words("boolean"),
  strings: words("string_literal multiline_string_literal"),
  // The grammar takes the arguments of some annotations for an expression that is annotated.
  leftOut: words("import annotation annotated_expression file_annotation"),
  opposites: [],
  leavesOut: ({ type, text }) =>
    type === "call_expression" && /^(?:require|check)(?:NotNull)?\(|^log(?:ger)?\.\w+ *\{/.test(text),
  // The code after such a test relies on its smart cast.
  binds: ({ type, text }) => type === "is_expression" || text === "null",
  force: forceWith("true", "false"),
  drop: (statement) => (isStatement(statement) ? `if (false) { ${statement.text} }` : undefined),
  returns: (fn) => {
    const declared = parts(fn).findLast(
      (part) => part.start > (parametersOf(fn)?.start ?? 0) && part.type.endsWith("_type"),
    );
    if (declared === undefined) return is(parts(field(fn, "body"))[0], ["block"]) ? [""] : [];
    const values = valuesOf(declared.text, [
      [/^Unit$/, "Unit"],
      [/^(?!.*->).*\?$/s, "null"],
      [/^(?:Int|Long|Short|Byte)$/, "0", "1"],
      [/^Double$/, "0.0", "1.0"],
      [/^Boolean$/, "false", "true"],
      [/^String$/, '"mutant"'],
      [/^(?:List|Collection)<.*>$/, "emptyList()"],
    ]);
    return values ?? [];
  },
  returning: (body, value) => first(body, `return ${value}`, value),
  failing: (body) => first(body, "throw Error()", "throw Error()"),
};

const parametersOf = (fn: Syntax): Syntax | undefined =>
  parts(fn).find(({ type }) => type === "function_value_parameters");

/** Does one thing at the top of a block body, or gives the other in place of an expression body. */
function first(body: Syntax, statement: string, expression: string): Splice {
  const [inner = body] = parts(body);
  if (inner.type === "block") return atTop(inner, `if (true) { ${statement} };`);
  return inPlaceOf(inner, `if (true) ${expression} else (${inner.text})`);
}

/** Whether a node's value is unused. The last one in a branch may be the value of the whole. */
function isStatement(node: Syntax): boolean {
  const { parent } = node;
  if (parent?.type === "if_expression") return parts(parent).length === 2 && isStatement(parent);
  if (parent?.type !== "block") return false;
  const owner = parent.parent;
  if (parts(parent).at(-1) !== node || owner === undefined || /^function_body$|_statement$/.test(owner.type))
    return true;
  return isStatement(owner);
}
