import type { Language } from "./languages/language.js";
import { bare, field, is, parts, type Syntax } from "./syntax.js";

/** Whether a node, with all that is under it, could give only survivors that nobody wants to read. */
export function isLeftOut(node: Syntax, language: Language): boolean {
  if (is(node, language.leftOut) || node.field === "type" || node.field === "return_type") return true;
  if (language.leavesOut?.(node) === true || onlyLogs(node, language) || isLoneString(node, language)) return true;
  const { parent } = node;
  if (parent === undefined || !node.named) return false;
  if (is(parent, language.throws) || isForAnotherPlatform(node, parent)) return true;
  if (isArguments(node) && is(parent, language.calls)) return hasQuietArguments(calleeOf(parent));
  return is(node, language.strings) && MESSAGE_NAME.test(nameGivenTo(node));
}

const LOGGER =
  /(?:^|\.|_)(?:console|log|logs|logger|logging|slog|klog|glog|logrus|tracing|warnings|debug|trace|stderr|cerr|clog)(?:\(\))?\.(?!enabled)\w+$|[a-z]Log(?:ger)?\.\w+$/i;
const LOG_CALL =
  /(?:^|\.)(?:debug|debugf|dbg|trace|warn|warnf|warning|logf|log_\w+|error_log|trigger_error|syslog|perror|deprecate|deprecated|emitWarning|printStackTrace)$|^(?:log|info|error|print|pprint|puts|pp|printf|println|eprint|eprintln|var_dump)$|^(?:fmt\.Print|System\.(?:out|err)\.|Console\.(?:Error\.)?Write)\w*$/;
const ASSERTION =
  /(?:^|\.)(?:(?:debug_|static_)?assert\w*|invariant|requireNonNull|checkArgument|checkState|checkNotNull)$|^(?:assert|Assert)\./;
const ERROR =
  /(?:Error|Exception|Warning|Errorf|Err)(?:\.new|\.from)?$|^x?errors\.\w+$|(?:^|\.)(?:panic|raise|fail|failf|abort|die|expect|context|with_context|bail|anyhow|unreachable|unimplemented|todo|TODO|err|error|Fatal|Fatalf)$/;
const CAPACITY =
  /(?:^|\.)(?:make|with_capacity|reserve|reserve_exact|[eE]nsureCapacity|Grow|malloc|calloc|realloc|alloca|sleep|Sleep|usleep|Symbol|require|require_relative|import|import_module|getLogger|NamedTemporaryFile|TemporaryDirectory|mk[ds]temp|mkdtempSync|CreateTemp|MkdirTemp|createTempFile)$/;
const MESSAGE_NAME =
  /^(?:.*_)?(?:msg|message|err|error|warning|hint|help|usage|description|reason)$|[a-z](?:Msg|Message)$/i;

const hasQuietArguments = (callee: string): boolean =>
  ASSERTION.test(callee) || ERROR.test(callee) || CAPACITY.test(callee);

const PLATFORM =
  /\b(?:_WIN32|_WIN64|_MSC_VER|__APPLE__|process\.platform|sys\.platform|os\.name|runtime\.GOOS|PHP_OS\w*)\b|^is_?windows$/i;

/** A test of the platform, and what it guards. Tests on one machine cannot reach both sides. */
function isForAnotherPlatform(node: Syntax, parent: Syntax): boolean {
  if (!/^(?:preproc_)?(?:if|elif)/.test(parent.type) || node.field === "alternative") return false;
  const condition = field(parent, "condition", "name");
  if (condition === undefined || !PLATFORM.test(bare(condition).text)) return false;
  return node === condition || !(/!|\bnot\b/.test(condition.text) || parent.text.startsWith("#ifndef"));
}

const isArguments = (node: Syntax): boolean => node.field === "arguments" || node.type === "token_tree";

/** What a call calls, with a dot between names, and no arguments: `a::b(1)->c(2)` gives `a.b().c`. */
export function calleeOf(call: Syntax): string {
  const end = call.children.find(isArguments)?.start ?? call.end;
  return call.text
    .slice(Math.max(0, end - call.start - 200), end - call.start)
    .replace(/^new\s+|\s+|!$|[$@\\]|(?:::)?<[^<>]*>$/g, "")
    .replace(/::|->|[?&]\./g, ".")
    .replace(/\([^()]*\)/g, "()");
}

/** Whether a call is an assertion or makes an error, so that it is a check and not behaviour. */
export const isCheck = (call: Syntax): boolean => ASSERTION.test(calleeOf(call)) || CAPACITY.test(calleeOf(call));

/** Whether a node does nothing but log: such a call, or a statement, block or branch that holds nothing else. */
export function onlyLogs(node: Syntax, language: Language): boolean {
  if (is(node, language.calls)) {
    const callee = calleeOf(node);
    const first = parts(node.children.find(isArguments))[0]?.text ?? "";
    return LOGGER.test(callee) || LOG_CALL.test(callee) || (/printf?(?:ln)?$/.test(callee) && /stderr$/i.test(first));
  }
  if (node.type === "expression_statement" && /^(?:std::)?c(?:out|err|log)\s*<</.test(node.text)) return true;
  const branches = is(node, language.branches) && field(node, "initializer") === undefined;
  if (!branches && !is(node, language.blocks) && !is(node, ["expression_statement", "else_clause"])) return false;
  const inner = parts(node).filter((part) => part.field !== "condition");
  return inner.length > 0 && inner.every((part) => onlyLogs(part, language));
}

/** A docstring or a directive. */
export const isLoneString = (node: Syntax, language: Language): boolean =>
  node.type === "expression_statement" && is(node.children[0], [...language.strings, "concatenated_string"]);

/** The name of the variable, field or argument that an expression is the value of, or is a term of. */
export function nameGivenTo(node: Syntax): string {
  const { parent } = node;
  if (parent === undefined) return "";
  if (/^(?:binary|parenthesized|expression_list|literal_element|concatenated|unary)/.test(parent.type))
    return nameGivenTo(parent);
  if (!/assignment|declarator|_spec$|_item$|pair|key|field_|parameter|_element$|var_decl|let_decl/.test(parent.type))
    return "";
  const name = field(parent, "name", "left", "key", "pattern", "declarator", "field", "property") ?? parts(parent)[0];
  return name === undefined || name === node ? "" : (/(\w+)\W*$/.exec(name.text.slice(-80))?.[1] ?? "");
}
