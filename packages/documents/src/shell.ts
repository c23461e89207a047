/** A word as it would be typed in a POSIX shell. It is quoted only if it must be, so that a command stays easy to read. */
export const quoteForShell = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
