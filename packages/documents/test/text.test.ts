import { expect, test } from "vitest";
import { decodeText, encodeLike, verbatimText } from "../src/text.js";

const TEXT = "a: für \uFFFD 😀\r\n";
const marked = `\uFEFF${TEXT}`;

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(marked)],
  ["UTF-16LE", Buffer.from(marked, "utf16le")],
  ["UTF-16BE", Buffer.from(marked, "utf16le").swap16()],
])("%s is decoded, and is written back byte for byte", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect(Buffer.from(encodeLike(bytes, verbatimText(bytes)))).toEqual(bytes);
});

test.each([
  ["Latin-1", Buffer.from("a\r\nfür", "latin1"), 2, 2],
  ["a character that is cut short", Buffer.from("a\n\uFFFD").subarray(0, -1), 2, 1],
  ["a bad byte after a U+FFFD that was typed", Buffer.concat([Buffer.from(marked), Buffer.of(0xff)]), 2, 1],
  ["UTF-16 with half a pair", Buffer.from("\uFEFFab\ud800c", "utf16le"), 1, 3],
  ["UTF-16 with an odd byte", Buffer.from("\uFEFFab", "utf16le").subarray(0, -1), 1, 2],
])("%s is refused, with its line and column", (_, bytes, line, column) => {
  expect(decodeText(bytes)).toMatchObject({ code: "invalid-encoding", line, column });
});
