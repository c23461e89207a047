/** Section to key to value. The lines of a long value are joined by newlines. */
export type Ini = ReadonlyMap<string, ReadonlyMap<string, string>>;

/**
 * Reads the dialect of Python's configparser, in which an indented line continues a value; npm's INI parsers do not.
 * A line that it cannot place is kept as a key, so that no change to a section goes unseen.
 */
export function parseIni(text: string): Ini {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let open: { key: string; indent: number } | undefined;
  // These are the line ends of Python's `splitlines`, which pytest's own reader uses.
  // oxlint-disable-next-line no-control-regex -- some of them are control characters
  for (const line of text.split(/[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/)) {
    const content = line.trim();
    const indent = line.search(/\S/);
    if (content === "" || /^[#;]/.test(content)) continue;
    if (open && indent > open.indent) {
      section.set(open.key, `${section.get(open.key)}\n${content}`.trim());
      continue;
    }
    const name = /^\[([^\]]+)\]/.exec(content)?.[1];
    if (name === undefined) {
      const [, key = content, value = ""] = /^(.*?)\s*[=:]\s*(.*)$/.exec(content) ?? [];
      section.set(key, value);
      open = { key, indent };
    } else {
      section = sections.get(name) ?? new Map<string, string>();
      sections.set(name, section);
      open = undefined;
    }
  }
  return sections;
}
