import { type Failure, MAX_REQUEST_BYTES } from "./connection.js";

/** What a reply carries back. It is null if the request had none, or none could be read. */
type RequestId = string | number | null;

export type RequestLine = { readonly id: RequestId } & (
  { readonly capability: string; readonly input: unknown } | { readonly error: Failure }
);

const FORM = 'Send one object on each line: {"id": 1, "capability": "capability.list", "input": {}}.';

const refused = (id: RequestId, code: string, message: string, hint = FORM): RequestLine => ({
  id,
  error: { code, message, hint },
});

/** Reads one line as a request. A blank line is none. */
export function readRequest(line: Buffer | "too-long"): RequestLine | undefined {
  if (line === "too-long")
    return refused(
      null,
      "line-too-long",
      `The line is over ${MAX_REQUEST_BYTES >> 20} MiB.`,
      "Split the request, or put the spec in a file for spec.import.",
    );
  let value: unknown;
  try {
    // The decoder drops a byte-order mark, and to JSON a carriage return is white space.
    const text = new TextDecoder("utf-8", { fatal: true }).decode(line);
    if (text.trim() === "") return undefined;
    value = JSON.parse(text);
  } catch (error) {
    return refused(null, "bad-json", `The line is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    return refused(null, "bad-request", "The line is not a JSON object.");
  const { id = null, capability, input, ...others } = value as Record<string, unknown>;
  if (id !== null && typeof id !== "string" && typeof id !== "number")
    return refused(null, "bad-request", "The id is neither a string nor a number.");
  const [stray] = Object.keys(others);
  if (stray !== undefined)
    return refused(id, "bad-request", `A request has no field ${JSON.stringify(stray.slice(0, 100))}.`);
  if (typeof capability !== "string") return refused(id, "bad-request", "The request names no capability.");
  return { id, capability, input };
}

const LINE_FEED = 0x0a;

/**
 * The lines of a stream, without their line feeds. One of more than `limit` bytes comes as `"too-long"`, as soon as that
 * is known, and the rest of it is dropped as it arrives.
 */
export async function* boundedLines(
  chunks: AsyncIterable<Buffer | string>,
  limit: number,
): AsyncGenerator<Buffer | "too-long"> {
  let parts: Buffer[] = [];
  let size: number = 0;
  for await (const chunk of chunks) {
    let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    while (rest.length > 0) {
      const end = rest.indexOf(LINE_FEED);
      const part = end < 0 ? rest : rest.subarray(0, end);
      const fitted = size <= limit;
      size += part.length;
      if (size <= limit) parts.push(part);
      else if (fitted) {
        parts = [];
        yield "too-long";
      }
      if (end < 0) break;
      if (size <= limit) yield Buffer.concat(parts);
      parts = [];
      size = 0;
      rest = rest.subarray(end + 1);
    }
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}
