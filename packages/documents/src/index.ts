export { type DocumentResult, readDocument } from "./read/read-document.js";
export { schemaFindings } from "./schema/check-shape.js";
export { yamlLines } from "./write/yaml-lines.js";
