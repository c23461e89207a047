// What Brunch's other packages use. Any release may change it.
export { binarySearch } from "./binary-search.js";
export { type Fields, fieldsOf, isFields, itemsOf } from "./fields.js";
export { capFindings, type DocumentPath, type Finding, MAX_FINDINGS, refusal } from "./finding.js";
export { didYouMean, nearest } from "./nearest.js";
export { pathName, printable, quote, withCommas } from "./quote.js";
export { type Dialect, STRICT } from "./read/dialect.js";
export { parseJsonWithComments, parseYaml, readSource } from "./read/source.js";
export { type List, type Mapping, plainValue, type Scalar, type Tree } from "./read/tree.js";
export { valueTree } from "./read/value-tree.js";
export { checkShape, type Shape } from "./schema/check-shape.js";
export { type Expectation, expectationOf } from "./schema/expectation.js";
export { entryLines, flowValue, indented, itemLines, valueLines } from "./write/yaml-lines.js";
export { escapeInvisible, type Quoting, scalarText } from "./write/yaml-text.js";
