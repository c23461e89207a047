const told = new Set<string>();
let isQuiet = false;

/** Says on stderr what has become of the user's state. A process says each thing once, however often it looks. */
export function tell(text: string): void {
  if (told.has(text)) return;
  told.add(text);
  if (!isQuiet) process.stderr.write(`· ${text.replace(/\p{Cc}/gu, " ")}\n`);
}

/** Takes all that some work would say as said. It is for a move that is no news to the user. */
export function quietly(work: () => void): void {
  isQuiet = true;
  try {
    work();
  } finally {
    isQuiet = false;
  }
}
