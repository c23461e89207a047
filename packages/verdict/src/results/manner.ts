/** A stack's frames, quoted source and the marks under it. All of these move when an unrelated line is edited. */
const WHERE = /^\s*(at |\.\.\. \d+ more|>?\s*\d*\s*[|│]|[\^~]+\s*$|from \S+:\d+|# \S+:\d+)/;
/** A Python frame is two lines, and a Go or Rust backtrace runs to the end. */
const TRACES = /^ *File ".*\n( {4,}.*\n)*|^(goroutine \d+ |stack backtrace:)[^]*/gm;
const CHANCE = [
  /\S*\/(tmp|temp|T|worktrees)\/\S+/,
  /(?<=\.\w{1,4})(:\d+)+|\(\d+,\d+\)|\bline \d+/,
  /\b\d{4}-\d\d-\d\d[T ][\d:.]+Z?/,
  /\b0x[\da-f]+|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b\d{5,}\b/,
  /\b\d+(\.\d+)? ?[mµn]?s\b/,
].map(({ source }) => source);

/** How a test fails: its message without what differs by chance, or with the place of its code. */
export function mannerOf(message: string): string {
  const lines = message.replace(TRACES, "").split("\n");
  // pytest quotes the whole test, and marks the error's own lines.
  const marked = lines.filter((line) => /^E\s/.test(line));
  return (marked.length > 0 ? marked : lines.filter((line) => !WHERE.test(line)))
    .join(" ")
    .replace(new RegExp(CHANCE.join("|"), "g"), "#")
    .replace(/\s+/g, " ")
    .trim();
}
