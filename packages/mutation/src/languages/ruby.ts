import { withHeader } from "../mutant.js";
import { field, is, parts } from "../syntax.js";
import { forceWith, inPlaceOf, type Language, pairs, words } from "./language.js";

/** Ruby. */
export const ruby: Language = {
  grammar: "ruby",
  endings: ["rb"],
  typed: false,
  functions: words("method singleton_method"),
  blocks: words("body_statement then else do block_body begin"),
  branches: words("if unless elsif if_modifier unless_modifier conditional"),
  loops: words("while until while_modifier until_modifier"),
  calls: words("call"),
  assignments: words("assignment operator_assignment"),
  binaries: words("binary"),
  throws: [],
  numbers: words("integer float"),
  booleans: words("true false"),
  strings: words("string"),
  leftOut: [],
  opposites: pairs("min/max any?/all? start_with?/end_with? upcase/downcase floor/ceil first/last select/reject"),
  refinements: words("strip compact uniq sort sort_by reverse gsub sub"),
  leavesOut: (node) =>
    (is(node, ["if", "if_modifier"]) && /__FILE__/.test(field(node, "condition")?.text ?? "")) ||
    (node.type === "call" && /^(?:sig|autoload|attr_\w+|include|extend|private_constant)\b/.test(node.text)),
  force: forceWith("true", "false"),
  // A method's last statement is its value, which its body's mutant takes away too.
  drop: (statement) =>
    statement.text.includes("<<") ||
    (parts(statement.parent).length === 1 && is(statement.parent?.parent, ["method", "singleton_method"]))
      ? undefined
      : "nil",
  returns: () => [""],
  returning: (body) =>
    body.type === "body_statement"
      ? { start: body.start, end: body.start, replacement: "return if true; " }
      : inPlaceOf(body, "nil"),
  // Nothing after `__END__` is read.
  tripwire: (text) => withHeader(text, ")("),
};
