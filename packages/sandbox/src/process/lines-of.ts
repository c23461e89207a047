const LINE_FEED = 0x0a;

/** The lines of a stream, without their endings. Of a longer line, the first `maxBytes` are kept. */
export async function* linesOf(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string, void> {
  let pieces: Buffer[] = [];
  let room = maxBytes;
  const keep = (piece: Buffer): void => {
    if (room > 0) pieces.push(piece.subarray(0, room));
    room -= piece.length;
  };
  const take = (): string => {
    const line = Buffer.concat(pieces).toString("utf8");
    [pieces, room] = [[], maxBytes];
    return line.endsWith("\r") ? line.slice(0, -1) : line;
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      keep(chunk.subarray(start, end));
      start = end + 1;
      yield take();
    }
    keep(chunk.subarray(start));
  }
  if (room < maxBytes) yield take();
}
