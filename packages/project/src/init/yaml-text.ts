/** One topic of the file: prose, and then settings that each work once uncommented. */
export interface Section {
  readonly about: readonly string[];
  /** Lines of YAML, in which all text from the repository has been through `scalar`. */
  readonly examples: readonly string[];
}

/** Prose gets `##` and settings `#`, so that uncommenting a whole section leaves its prose a comment. */
export const commented = ({ about, examples }: Section): string =>
  [...about.flatMap(wrapped).map((line) => `## ${line}`), ...examples.map((line) => `# ${line}`)].join("\n");

const PLAIN = /^(-{1,2}|\.\/?)?[a-z][\w./=@-]*$/i;
/** Other tools may read the file as YAML 1.1, in which more words are not text. */
const NOT_TEXT = /^(true|false|null|y|n|yes|no|on|off|\.inf|\.nan)$/i;

/** Text as YAML that reads back as that text, on one line, in a list or a mapping too. */
export const scalar = (text: string): string =>
  PLAIN.test(text) && !NOT_TEXT.test(text) ? text : visible(JSON.stringify(text));

/** A list on one line. */
export const flowList = (words: readonly string[]): string => `[${words.map(scalar).join(", ")}]`;

/** Escapes what would end a comment, hide text or reorder it. YAML reads each escape back inside double quotes. */
const visible = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Up to 110 characters that end at a space, or one word that is longer. */
const LINE = /\S.{0,109}(?= |$)|\S+/g;

function wrapped(paragraph: string): string[] {
  const indent = paragraph.startsWith("  ") ? "  " : "";
  return (visible(paragraph).match(LINE) ?? []).map((line, index) => indent.repeat(index > 0 ? 2 : 1) + line.trimEnd());
}

/** Settings as lines of YAML, with each command on one line. */
export const yamlLines = (mapping: object): string[] =>
  Object.entries(mapping).flatMap(([key, value]: [string, unknown]) => {
    const inner = Array.isArray(value)
      ? value.filter(isCollection).map((each) => `- ${flow(each)}`)
      : yamlLines(isCollection(value) ? value : {});
    return inner.length > 0
      ? [`${scalar(key)}:`, ...inner.map((line) => `  ${line}`)]
      : [`${scalar(key)}: ${flow(value)}`];
  });

const isCollection = (value: unknown): value is object => typeof value === "object" && value !== null;

function flow(value: unknown): string {
  if (typeof value === "string") return scalar(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (!isCollection(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, each]) => `${scalar(key)}: ${flow(each)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}
