import { withoutByteOrderMark } from "@brunchkit/documents/internal/text";

export { paragraphs } from "@brunchkit/documents/internal/wording";
export { redactSecrets } from "./secrets/redact-secrets.js";

/** The most that a task's prompt may weigh: about 130,000 tokens, which leaves an agent room to work. */
export const MAX_PROMPT_BYTES = 512 << 10;

/** What a text weighs, in the unit of `MAX_PROMPT_BYTES`. */
export const byteLength = (text: string): number => Buffer.byteLength(text);

/**
 * Sets text from a spec, a repository, a test or an agent apart from our own words. It cannot close its own block.
 * Past `maxBytes`, its middle is left out, and a line says so.
 */
export function data(name: string, text: string, maxBytes = 20_000): string {
  const plain = withoutByteOrderMark(text).replaceAll("\r\n", "\n").trimEnd();
  const inert = shortened(plain, maxBytes).replace(/<(\/\s*data\s*>)/gi, "<\\$1");
  return `<data name="${name.replace(/["<>\p{Cc}]/gu, " ")}">\n${inert}\n</data>`;
}

/** A Markdown list. */
export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

function shortened(text: string, maxBytes: number): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= maxBytes) return bytes.toString();
  const head = bytes.subarray(0, Math.ceil(maxBytes * 0.6));
  const tail = bytes.subarray(-Math.floor(maxBytes * 0.4));
  return `${head.toString()}\n[… ${bytes.length - maxBytes} bytes left out …]\n${tail.toString()}`;
}
