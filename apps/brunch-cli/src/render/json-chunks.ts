const ITEMS_PER_CHUNK = 2000;

/** `{ format, text }`, without the text ever being one string. */
export function* wrappedChunks(format: string, chunks: Iterable<string>): Generator<string> {
  yield `{"format":${JSON.stringify(format)},"text":"`;
  for (const chunk of chunks) yield JSON.stringify(chunk).slice(1, -1);
  yield '"}\n';
}

/** An object as JSON, its lists one item to a line and in pieces. */
export function* objectChunks(object: object): Generator<string> {
  let before = "{";
  for (const [key, value] of Object.entries(object) as [string, unknown][]) {
    if (value === undefined) continue;
    yield `${before}${JSON.stringify(key)}:${Array.isArray(value) ? "[" : JSON.stringify(value)}`;
    before = ",\n";
    if (!Array.isArray(value)) continue;
    for (let start = 0; start < value.length; start += ITEMS_PER_CHUNK) {
      const items = value.slice(start, start + ITEMS_PER_CHUNK).map((item) => JSON.stringify(item));
      yield `${start === 0 ? "" : ","}\n${items.join(",\n")}`;
    }
    yield "]";
  }
  yield "}\n";
}
