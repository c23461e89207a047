import type { Toolchain } from "../../profile.js";
import { endAt, rustCodeOf } from "../source-code.js";

/**
 * The tests inside Rust source files. Each test function and each doc test is one text, and so is all else in an item
 * marked `#[cfg(test)]`. A new test therefore leaves the old texts as they were, and a change to a helper does not.
 */
export const embeddedTests: NonNullable<Toolchain["embeddedTests"]> = {
  inFile: (path) => path.endsWith(".rs") && !/(^|\/)tests\//.test(path),
  of: (text) => [...testItems(text), ...docTests(text)],
};

const IS_TEST = /^#\s*\[\s*(cfg_attr\b.*,\s*)?(\w+\s*::\s*)*(\w+_test|test|test_case|rstest|quickcheck|proptest)\b/s;
const FOR_TESTS = /^#\s*!?\s*\[\s*cfg\s*\(.*(?<!not\s*\(\s*)\btest\b/s;

interface Item {
  readonly start: number;
  readonly end: number;
  readonly isTest: boolean;
}

function testItems(source: string): string[] {
  const items = markedItems(rustCodeOf(source));
  return items.map((item) => {
    if (item.isTest) return source.slice(item.start, item.end);
    const pieces: string[] = [];
    let at = item.start;
    for (const { start, end } of items.filter((each) => each !== item && each.start < item.end)) {
      if (start < at) continue;
      pieces.push(source.slice(at, start));
      at = end;
    }
    return [...pieces, source.slice(at, item.end)].flatMap((piece) => piece.trim() || []).join("\n");
  });
}

/** Each item, with all its attributes, that one of them makes a test or keeps for tests. */
function markedItems(code: string): Item[] {
  const items: Item[] = [];
  const opening = /#\s*(!?)\s*\[/g;
  const next = /\s*#\s*\[/y;
  for (let match = opening.exec(code); match; match = opening.exec(code)) {
    const isInner = match[1] === "!";
    const attributes: string[] = [];
    let at = match.index;
    do {
      const end = endAt(code, at, "]");
      attributes.push(code.slice(at, end).trim());
      at = end;
      next.lastIndex = end;
      opening.lastIndex = end;
    } while (!isInner && next.test(code));
    const isTest = attributes.some((each) => IS_TEST.test(each));
    if (isTest || attributes.some((each) => FOR_TESTS.test(each)))
      items.push({ start: match.index, end: endAt(code, at, isInner ? "" : ";}"), isTest });
  }
  return items;
}

/** A fence with no language, or with one of rustdoc's own words, holds a test. */
const RUST_FENCE = /^(`{3,}|~{3,})\s*($|rust|ignore|no_run|should_panic|compile_fail|edition|standalone|test_harness)/;

function docTests(source: string): string[] {
  const blocks: string[][] = [];
  let open: { fence: string; lines: string[] } | undefined;
  for (const line of source.split("\n")) {
    const text = /^\s*\/\/[/!](.*)/.exec(line)?.[1]?.trim();
    const fence = /^(`{3,}|~{3,})/.exec(text ?? "")?.[1];
    if (text === undefined) open = undefined;
    else if (open) {
      open.lines.push(text);
      if (fence?.startsWith(open.fence)) open = undefined;
    } else if (fence !== undefined) {
      open = { fence, lines: [text] };
      if (RUST_FENCE.test(text)) blocks.push(open.lines);
    }
  }
  return blocks.map((lines) => lines.join("\n"));
}
