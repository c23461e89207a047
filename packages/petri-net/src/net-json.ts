import type { Net } from "./net.js";

const ITEMS_PER_CHUNK = 2000;

/** The net as JSON text, one place or transition to a line. In pieces, as the largest nets outgrow one string. */
export function* netJsonChunks(net: Net): Generator<string> {
  yield `{"format":${net.format},"places":[`;
  yield* lines(net.places);
  yield '\n],"transitions":[';
  yield* lines(net.transitions);
  yield "\n]}\n";
}

function* lines(items: readonly object[]): Generator<string> {
  for (let start = 0; start < items.length; start += ITEMS_PER_CHUNK) {
    const chunk = items.slice(start, start + ITEMS_PER_CHUNK).map((item) => JSON.stringify(item));
    yield `${start === 0 ? "" : ","}\n${chunk.join(",\n")}`;
  }
}
