import { above, field, parts, type Syntax } from "../syntax.js";
import { atTop, forceWith, type Language, pairs, valuesOf, words } from "./language.js";

/** Rust. */
export const rust: Language = {
  grammar: "rust",
  endings: ["rs"],
  typed: true,
  unsigned: true,
  functions: words("function_item"),
  blocks: words("block"),
  branches: words("if_expression match_pattern"),
  loops: words("while_expression"),
  calls: words("call_expression macro_invocation"),
  assignments: words("assignment_expression compound_assignment_expr"),
  declarations: words("let_declaration"),
  binaries: words("binary_expression"),
  throws: [],
  numbers: words("integer_literal float_literal"),
  booleans: words("boolean_literal"),
  strings: words("string_literal raw_string_literal"),
  leftOut: words(`use_declaration attribute_item inner_attribute_item macro_definition type_item type_arguments
    type_parameters extern_modifier foreign_mod_item array_type`),
  opposites: pairs(`any/all starts_with/ends_with to_uppercase/to_lowercase trim_start/trim_end is_some/is_none
    is_ok/is_err floor/ceil min/max checked_add/checked_sub saturating_add/saturating_sub`),
  leavesOut: (node) =>
    // A macro's arguments are only tokens. These few are known to take strings as values.
    (node.type === "token_tree" && !/^(?:format|write|writeln|vec|matches)!/.test(node.parent?.text ?? "")) ||
    onlyDebugs(node) ||
    (node.type === "impl_item" && /\bDebug$/.test(field(node, "trait")?.text ?? "")) ||
    ((node.type.endsWith("_item") || node.parent?.type === "block") && isNotBuilt(node)),
  binds: ({ type }) => type === "let_condition",
  force: forceWith("true", "false"),
  drop: ({ text }) => (text.endsWith(";") ? `if false { ${text} }` : undefined),
  returns: (fn) => valuesOfType(field(fn, "return_type")),
  returning: (body, value) => atTop(body, `if true { return ${value}; }`),
  failing: (body) => atTop(body, "if true { panic!(); }"),
};

/** Tests run with a crate's default features. Only its manifest says which those are, but `std` and `alloc` nearly always are. */
const NOT_BUILT =
  /^#\[(?:cfg\((?:all\()?(?:(?:test|windows|target_\w+|doc\w*)\b|feature *= *"(?!std"|alloc"))|(?:\w+::)*(?:test|bench)\b)/;

/** A test, or an item or a statement that is compiled only for some platform or feature. */
function isNotBuilt(item: Syntax): boolean {
  const siblings = item.parent?.children ?? [];
  for (
    let index = siblings.indexOf(item) - 1;
    /^attribute_item$|comment$/.test(siblings[index]?.type ?? "");
    index -= 1
  )
    if (NOT_BUILT.test(siblings[index]?.text ?? "")) return true;
  return false;
}

/** A function that can change nothing and is there for its `debug_assert!`, or a statement that does no more than call it. */
function onlyDebugs(node: Syntax): boolean {
  if (node.type === "function_item") {
    const text = node.text.replace(/debug_assert\w*!/g, "");
    const takesOnlyValues = /^\((?:\s*\w+: (?:&(?:'\w+ )?str|[iu](?:\d+|size)|char|bool),?)+\s*\)$/.test(
      field(node, "parameters")?.text ?? "",
    );
    return (
      takesOnlyValues &&
      !field(node, "return_type") &&
      text !== node.text &&
      !/\w!|unsafe|(?<![.\w]|fn )[a-z_]\w*\(/.test(text)
    );
  }
  const name = node.type === "expression_statement" ? ONE_CALL.exec(node.text)?.[1] : undefined;
  const file = name === undefined ? undefined : above(node, ({ parent }) => parent === undefined);
  return parts(file).some((item) => field(item, "name")?.text === name && onlyDebugs(item));
}

const ONE_CALL = /^(?:if [^{}]*\{\s*)?(\w+)\([^;]*\);\s*\}?$/;

function valuesOfType(type: Syntax | undefined): readonly string[] {
  if (type === undefined) return [""];
  const [inner] = parts(field(type, "type_arguments"));
  if (/^(?:\w+::)*Result\b/.test(type.text))
    return inner === undefined
      ? type.text.endsWith("fmt::Result")
        ? ["Ok(())"]
        : []
      : valuesOfType(inner).map((value) => `Ok(${value})`);
  const values = valuesOf(type.text, [
    [/^\(\)$/, "()"],
    [/^[iu](?:\d+|size)$/, "0", "1"],
    [/^f\d+$/, "0.0", "1.0"],
    [/^bool$/, "false", "true"],
    [/^char$/, "'X'"],
    [/^&(?:'\w+ )?str$/, '"mutant"'],
    [/^String$|^Cow<'\w+, str>$/, '"mutant".into()'],
    [/^(?!.*\bimpl\b)Option</s, "None"],
    [/^(?!.*\bimpl\b)(?:Vec|VecDeque|(?:Hash|BTree)(?:Map|Set))</s, "Default::default()"],
    [/^&(?:'\w+ )?\[[^;]*\]$/, "&[]"],
  ]);
  return values ?? [];
}
