/** A command as it would be typed in a shell, so that where each argument ends can be seen. */
export const commandLine = (argv: readonly string[]): string => visible(argv.map(quoted).join(" "));

/** Characters that would hide or reorder a part of a command are spelt out. */
export const visible = (line: string): string =>
  line.replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
