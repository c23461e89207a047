/** A Rust file's own tests, as rustfmt lays them out. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*mod \w+ \{\r?$[^]*?^\}\r?$/gm;

/** One version of a source file, with the test modules of another in place of its own. */
export function withTestModule(code: string, tests: string): string {
  const modules = [...(tests.match(TEST_MODULE) ?? [])];
  const swapped = code.replace(TEST_MODULE, () => modules.shift() ?? "");
  return modules.length === 0 ? swapped : `${[swapped, ...modules].join("\n")}\n`;
}
