const LINE_FEED = 0x0a;

/**
 * The lines of a stream, without their line feeds. One of more than `limit` bytes comes as `"too-long"`, as soon as that
 * is known, and the rest of it is dropped as it arrives.
 */
export async function* boundedLines(
  chunks: AsyncIterable<Buffer | string>,
  limit: number,
): AsyncGenerator<Buffer | "too-long"> {
  let [parts, size]: [Buffer[], number] = [[], 0];
  for await (const chunk of chunks) {
    let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    while (rest.length > 0) {
      const end = rest.indexOf(LINE_FEED);
      const [part, fitted] = [end < 0 ? rest : rest.subarray(0, end), size <= limit];
      size += part.length;
      if (size <= limit) parts.push(part);
      else if (fitted) {
        parts = [];
        yield "too-long";
      }
      if (end < 0) break;
      if (size <= limit) yield Buffer.concat(parts);
      [parts, size, rest] = [[], 0, rest.subarray(end + 1)];
    }
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}
