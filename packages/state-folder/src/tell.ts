const told = new Set<string>();

/** Says on stderr what has become of the user's state. A process says each thing once, however often it looks. */
export function tell(text: string): void {
  if (told.has(text)) return;
  told.add(text);
  process.stderr.write(`· ${text.replace(/\p{Cc}/gu, " ")}\n`);
}
