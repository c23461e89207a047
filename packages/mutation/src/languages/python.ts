import { field, holds, parts, type Syntax } from "../syntax.js";
import { type Language, pairs, valuesOf, words } from "./language.js";

/** Python. */
export const python: Language = {
  grammar: "python",
  endings: ["py"],
  typed: false,
  functions: words("function_definition"),
  blocks: words("module block"),
  branches: words("if_statement elif_clause"),
  loops: words("while_statement"),
  calls: words("call"),
  assignments: words("assignment augmented_assignment"),
  binaries: words("binary_operator boolean_operator comparison_operator"),
  throws: words("raise_statement"),
  numbers: words("integer float"),
  booleans: words("true false"),
  strings: words("string"),
  leftOut: words(`import_statement import_from_statement future_import_statement decorator type type_alias_statement
    assert_statement format_specifier`),
  opposites: pairs("min/max any/all startswith/endswith upper/lower lstrip/rstrip floor/ceil"),
  refinements: words("strip replace"),
  leavesOut,
  isCondition: (node) =>
    (node.parent?.type === "conditional_expression" && parts(node.parent)[1] === node) ||
    node.parent?.type === "if_clause",
  force: (condition, value) => `(${condition}) ${value ? "or True" : "and False"}`,
  drop: (statement) => (field(statement.children[0], "type") === undefined ? "pass" : undefined),
  returns: (fn) => {
    if (holds(fn, ({ type }) => type === "yield")) return [""];
    const values = valuesOf(field(fn, "return_type")?.text ?? "", [
      [/^(?:int|float)$/, "0", "1"],
      [/^str$/, '"mutant"'],
      [/^bool$/, "False", "True"],
      [/^[lL]ist\b[^|]*$/, "[]"],
      [/^[dD]ict\b[^|]*$/, "{}"],
    ]);
    return values ?? [""];
  },
  returning: (body, value) => {
    const fn = body.parent ?? body;
    const first = parts(body).find((statement) => statement.children[0]?.type !== "string") ?? body;
    const before = fn.text.slice(0, first.start - fn.start);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const replacement = `return ${value}${/^\s+$/.test(lead) ? `\n${lead}` : "; "}`;
    return { start: first.start, end: first.start, replacement };
  },
};

function leavesOut(node: Syntax): boolean {
  switch (node.type) {
    case "if_statement":
      return /^__name__\s*==|TYPE_CHECKING$|^sys\.version_info/.test(field(node, "condition")?.text ?? "");
    case "decorated_definition":
      return parts(node).some(
        ({ type, text }) => type === "decorator" && /\b(?:abstractmethod|overload)$/.test(text.trim()),
      );
    case "expression_statement":
      return /^__\w+__\s*(?:\+?=|:)|^\w+\s*(?::\s*[\w.]*TypeAlias\b|=\s*(?:\w+\.)?(?:TypeVar|NewType|ParamSpec|Literal|Union|Optional|Callable)\b)/.test(
        node.text,
      );
    default:
      // The type that is given to `cast`.
      return (
        node.type === "string" &&
        /^(?:\w+\.)?cast\(\s*$/.test(node.parent?.parent?.text.slice(0, node.start - node.parent.parent.start) ?? "")
      );
  }
}
