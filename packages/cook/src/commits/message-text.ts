/** The width of a subject, and of a line of a body that Brunch wraps. */
export const WIDTH = 72;

const OWN_TRAILER = /^\s*brunch-[\w-]*\s*:/i;
/** Git and commitlint read nothing below this line, though it would be committed. */
const SCISSORS = /^. -+ >8 -+$/;
const TRAILER = /^[\w-]+: \S/;

/** Text as a commit may hold it: with no control characters, and with no line that could pass for one of Brunch's trailers. */
export const withoutTrailers = (text: string): string =>
  text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\ufeff/gu, "")
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => !OWN_TRAILER.test(line.normalize("NFKC").replace(/\p{Cf}/gu, "")) && !SCISSORS.test(line))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim()
    // Git would take a second line for part of the subject.
    .replace(/^(.*)\n(?!\n)/, "$1\n\n");

/** A whole message. Git reads only the last paragraph for trailers, so Brunch's join any that the text ends with. */
export function withTrailers(text: string, trailers: readonly string[]): string {
  const own = withoutTrailers(text);
  const last = own.split("\n\n").slice(1).at(-1);
  const endsWithTrailers = last?.split("\n").every((line) => TRAILER.test(line)) ?? false;
  return `${own}${endsWithTrailers ? "\n" : "\n\n"}${trailers.join("\n")}\n`;
}

/** A message with the long lines of its body wrapped. Code that is indented, and trailers, stay as they are. */
export const withWrappedBody = (message: string): string =>
  message
    .split("\n")
    .flatMap((line, index) => (index === 0 || /^(\s|\w+(-\w+)+: )/.test(line) ? line : wrap(line, WIDTH)))
    .join("\n");

export const wrap = (line: string, width: number): string[] =>
  line.length <= width ? [line] : (line.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? []);
