export type { SpecFile } from "./files/source-file.js";
export { companionsOf, isSpecFile } from "./files/spec-names.js";
export { importSpec } from "./import-spec.js";
export { SPEC_LIMITS } from "./limits.js";
export { extractionSchema } from "./prose/extraction-schema.js";
export { proseOf, specFromExtraction } from "./prose/spec-from-extraction.js";
export { formatSpecMarkdown } from "./spec-file/format-spec-markdown.js";
export { formatSpec } from "./spec-file/format-spec.js";
export type { SpecResult } from "./spec-result.js";
