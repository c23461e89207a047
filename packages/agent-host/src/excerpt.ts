/** The most characters in an outcome's message. */
export const MESSAGE_LENGTH = 4000;

/** `text`, or its head and tail if it is longer than `length`. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return wellFormed(text);
  const half = Math.floor(length / 2);
  return wellFormed(
    `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(-half)}`,
  );
}

/** Replaces halves of surrogate pairs, which a cut can leave and which the Messages API refuses as invalid JSON. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");
